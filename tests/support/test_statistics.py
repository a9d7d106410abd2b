import random

import pytest

from onefact.support.statistics import (
    binomial_interval,
    binomial_p_value,
    cohens_kappa,
    kappa_interval,
    mcnemar_p_value,
    paired_difference,
)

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


@pytest.mark.parametrize(
    ("successes", "trials"), [(0, 0), (0, 9), (1, 9), (59, 59), (940, 1000), (970, 1000), (3, 900)]
)
def test_the_binomial_tail_agrees_with_scipy(successes, trials):
    assert binomial_p_value(successes, trials, 0.95) == pytest.approx(
        stats.binom.sf(successes - 1, trials, 0.95)
    )


@pytest.mark.parametrize("answered", [1, 0.5])
def test_the_interval_of_a_paired_difference_covers_the_truth(answered):
    chance = random.Random(0)

    def pair():
        difficulty = chance.random()
        outcomes = difficulty < 0.7, (difficulty if chance.random() < 0.8 else chance.random()) < 0.8
        return tuple(outcome if chance.random() < answered else None for outcome in outcomes)

    intervals = [paired_difference([pair() for _ in range(150)])[1:] for _ in range(1000)]
    assert 930 <= sum(low <= 0.1 <= high for low, high in intervals) <= 975
    assert paired_difference([(True, None)]) is None


def test_the_interval_of_kappa_covers_the_truth_when_pairs_come_in_groups():
    chance = random.Random(0)

    def group():
        first = chance.random() < 0.5
        return [(first, first == (chance.random() < 0.8))] * 5

    intervals = [kappa_interval(group() for _ in range(80)) for _ in range(300)]
    assert 273 <= sum(low <= 0.6 <= high for low, high in intervals) <= 295
    assert kappa_interval([[(True, True), (False, True)]]) is None
