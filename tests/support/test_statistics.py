import pytest

from onefact.support.statistics import binomial_interval, cohens_kappa, mcnemar_p_value

stats = pytest.importorskip("scipy.stats")


@pytest.mark.parametrize("confidence", [0.5, 0.95, 0.999])
@pytest.mark.parametrize(
    ("successes", "trials"),
    [(0, 1), (1, 1), (0, 50), (50, 50), (81, 82), (63, 68), (16, 17), (3, 6000), (500_000, 1_000_000)],
)
def test_intervals_agree_with_scipy(successes, trials, confidence):
    expected = stats.binomtest(successes, trials).proportion_ci(confidence, method="exact")
    assert binomial_interval(successes, trials, confidence) == pytest.approx(tuple(expected), abs=1e-9)


def test_no_trials_say_nothing():
    assert binomial_interval(0, 0) == (0, 1)


@pytest.mark.parametrize("arguments", [(3, 2), (-1, 2), (1, 2, 1.0), (1, 2, 95)])
def test_impossible_intervals_are_refused(arguments):
    with pytest.raises(ValueError, match=r"cannot come|must lie"):
        binomial_interval(*arguments)


@pytest.mark.parametrize(("gained", "lost"), [(1, 0), (0, 9), (5, 5), (12, 3), (6, 7), (4000, 4200)])
def test_the_paired_test_agrees_with_scipy(gained, lost):
    assert mcnemar_p_value(gained, lost) == pytest.approx(stats.binomtest(gained, gained + lost).pvalue)


def test_kappa_of_a_table_worked_on_paper():
    pairs = [("y", "y")] * 20 + [("y", "n")] * 5 + [("n", "y")] * 10 + [("n", "n")] * 15
    assert cohens_kappa(pairs) == pytest.approx(0.4)
    assert cohens_kappa([(1, 2), (2, 1)]) == -1


@pytest.mark.parametrize("pairs", [[], [("y", "y")] * 3])
def test_kappa_is_undefined_without_variety(pairs):
    assert cohens_kappa(pairs) is None
