"""Every figure, of one system or of one against another, computed from the rows alone."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from math import fsum

import msgspec
from more_itertools import map_reduce
from msgspec.structs import force_setattr, replace

from onefact.harness.evaluation.hashes import Settings
from onefact.harness.evaluation.rows import JudgedRow, Overlap
from onefact.harness.evaluation.selective import Selective, selective_figures
from onefact.harness.scoring.judging import STANDARD_SCORERS
from onefact.support.statistics import binomial_interval, mcnemar_p_value, paired_difference, rounded

JUDGED = "judged"
# What each share makes of a row. None leaves the row out.
_SHARES: Mapping[str, Callable[[JudgedRow], bool | None]] = {
    "accuracy": lambda row: row.accurate,
    "precision": lambda row: row.right if row.marks and not row.by_core else None,
    "coverage": lambda row: row.status == "answered" and not row.by_core,
}


class Scores(msgspec.Struct, frozen=True):
    precision: float
    recall: float
    f1: float


class ListFigures(msgspec.Struct, frozen=True, kw_only=True):
    questions: int
    micro: Scores
    """Over all members at once."""
    macro: Scores
    """The means over the questions. A decline scores 0, or 1 if the question is unanswerable."""
    qald_f1: float
    """From the macro recall, and a macro precision in which a decline scores 1."""


def list_figures(overlaps: Sequence[Overlap]) -> ListFigures | None:
    if not overlaps:
        return None
    totals = {name: sum(getattr(overlap, name) for overlap in overlaps) for name in Overlap.__struct_fields__}
    each = [_scores(overlap) for overlap in overlaps]
    precision, recall, f1 = (fsum(column) / len(each) for column in zip(*each, strict=True))
    forgiven = sum(overlap.expected > 0 and not overlap.given for overlap in overlaps) / len(each)
    return ListFigures(
        questions=len(overlaps),
        micro=Scores(*map(rounded, _scores(Overlap(**totals)))),
        macro=Scores(*map(rounded, (precision, recall, f1))),
        qald_f1=rounded(_f1(precision + forgiven, recall)),
    )


def _scores(overlap: Overlap) -> tuple[float, float, float]:
    if not (overlap.given and overlap.expected):
        score = float(overlap.given == overlap.expected)
        return score, score, score
    precision, recall = overlap.accepted / overlap.given, overlap.found / overlap.expected
    return precision, recall, _f1(precision, recall)


def _f1(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


class CoreFigures(msgspec.Struct, frozen=True, kw_only=True):
    """What the main system did before the reader was asked, and what the two do together."""

    answered: int
    right: int
    refused: int
    coverage: float
    combined_coverage: float
    combined_precision: float | None


class Group(msgspec.Struct, frozen=True):
    """The precision of some of the answers."""

    scored: int
    right: int
    precision: float | None
    interval: tuple[float, float]


class Unanswerable(msgspec.Struct, frozen=True, kw_only=True):
    questions: int
    answered: int


class Figures(msgspec.Struct, frozen=True, kw_only=True):
    questions: int
    answered: int
    declined: int
    errors: int
    unscored: int
    """Answers to questions that have no gold. Precision leaves them out."""
    right: dict[str, int]
    """By each scorer, and as "judged"."""
    f1: float | None
    precision: float | None
    """As judged."""
    interval: tuple[float, float]
    """The exact 95% interval of the precision."""
    coverage: float
    """Behind a main system, the coverage that is added on top."""
    not_adjudicable: int
    declines: dict[str, int]
    core: CoreFigures | None = None
    kinds: dict[str, Group] | None = None
    """By the answer's kind, if there is any but "value"."""
    ranked: Group | None = None
    unranked: Group | None = None
    """These two divide the answers, if any was ranked."""
    unanswerable: Unanswerable | None = None
    lists: ListFigures | None = None
    selective: Selective | None = None
    exact_match: float | None = None
    squad_f1: float | None = None
    """These two are over all questions, as accuracy is. Formats 1 and 2 have neither."""
    accuracy: float | None = None
    """Follows from the counts, so a result of any format has it."""

    def __post_init__(self) -> None:
        force_setattr(self, "accuracy", self.over_all_questions(self.right[JUDGED]))

    def over_all_questions(self, total: float) -> float | None:
        """To decline an unanswerable question scores 1. An unscored answer is taken to be like the others."""
        if self.unscored and not self.scored:
            return None
        declined = self.unanswerable.questions - self.unanswerable.answered if self.unanswerable else 0
        return _share(total * self.answered / (self.scored or 1) + declined, self.questions)

    @property
    def scored(self) -> int:
        return self.answered - self.unscored

    def reaches(self, bar: float, judge: str = JUDGED) -> bool:
        """Whether the precision is at least the bar, compared exactly. No answers is a fail."""
        return self.scored > 0 and Fraction(self.right[judge], self.scored) >= Fraction(str(bar))


def sliced_figures(
    rows: Sequence[JudgedRow], slices: Mapping[str, Sequence[int]], settings: Settings
) -> dict[str, Figures]:
    return {label: compute_figures([rows[at] for at in places], settings) for label, places in slices.items()}


def compute_figures(rows: Sequence[JudgedRow], settings: Settings) -> Figures:
    scorer = settings.scorer
    own = [row for row in rows if not row.by_core]
    statuses = Counter(row.status for row in own)
    scored = [row for row in own if row.marks]
    marks = [row.marks for row in scored if row.marks]
    kinds = groups_by(scored, lambda row: row.kind)
    any_ranked = any(row.ranked for row in own)
    traps = [row.status == "answered" for row in own if row.unanswerable]
    right = {name: sum(m.scores.get(name, False) for m in marks) for name in (*STANDARD_SCORERS, scorer)}
    right[JUDGED] = sum(m.judged for m in marks)
    declines = Counter(row.reason or "" for row in own if row.status == "declined")
    figures = Figures(
        questions=len(rows),
        answered=statuses["answered"],
        declined=statuses["declined"],
        errors=sum(row.status == "error" for row in rows),
        unscored=statuses["answered"] - len(marks),
        right=right,
        f1=_share(fsum(m.f1 for m in marks), len(marks)),
        precision=_share(right[JUDGED], len(marks)),
        interval=rounded_interval(right[JUDGED], len(marks)),
        coverage=_share(statuses["answered"], len(rows)) or 0.0,
        not_adjudicable=sum(not m.adjudicable for m in marks),
        declines=dict(sorted(declines.items(), key=lambda entry: (-entry[1], entry[0]))),
        core=_core_figures(rows) if settings.core else None,
        kinds=kinds if kinds.keys() - {"value"} else None,
        ranked=group_of([row for row in scored if row.ranked]) if any_ranked else None,
        unranked=group_of([row for row in scored if not row.ranked]) if any_ranked else None,
        unanswerable=Unanswerable(questions=len(traps), answered=sum(traps)) if traps else None,
        lists=list_figures([row.overlap for row in own if row.overlap]),
        selective=selective_figures(scored, len(rows)),
    )
    if len(squad := [m.squad for m in marks if m.squad]) < len(marks):
        return figures
    exact, f1 = (figures.over_all_questions(fsum(scores[at] for scores in squad)) for at in (0, 1))
    return replace(figures, exact_match=exact, squad_f1=f1)


def group_of(scored: Sequence[JudgedRow]) -> Group:
    right, total = sum(row.right for row in scored), len(scored)
    return Group(total, right, precision=_share(right, total), interval=rounded_interval(right, total))


def groups_by(scored: Iterable[JudgedRow], name: Callable[[JudgedRow], str]) -> dict[str, Group]:
    """The largest first."""
    groups = sorted(map_reduce(scored, name).items(), key=lambda entry: (-len(entry[1]), entry[0]))
    return {label: group_of(rows) for label, rows in groups}


def rounded_interval(right: int, scored: int) -> tuple[float, float]:
    low, high = binomial_interval(right, scored)
    return rounded(low), rounded(high)


def _core_figures(rows: Sequence[JudgedRow]) -> CoreFigures:
    core = [row for row in rows if row.by_core]
    answered = sum(row.status == "answered" for row in core)
    return CoreFigures(
        answered=answered,
        right=sum(row.right for row in core),
        refused=sum(row.status == "declined" for row in core),
        coverage=_share(answered, len(rows)) or 0.0,
        combined_coverage=_share(sum(row.status == "answered" for row in rows), len(rows)) or 0.0,
        combined_precision=_share(sum(row.right for row in rows), sum(row.marks is not None for row in rows)),
    )


def _share(part: float, whole: int) -> float | None:
    return rounded(part / whole) if whole else None


class Gap(msgspec.Struct, frozen=True, kw_only=True):
    """The second system's share less the first's."""

    difference: float
    interval: tuple[float, float]


class Contrast(msgspec.Struct, frozen=True, kw_only=True):
    questions: int
    gained: int
    """Right for the second system alone. An answer that has no verdict is neither a gain nor a loss."""
    lost: int
    p_value: float
    """McNemar's exact test of gained against lost."""
    differences: dict[str, Gap | None]


def contrast_of(pairs: Sequence[tuple[JudgedRow, JudgedRow]]) -> Contrast:
    outcomes = [(old.accurate, new.accurate) for old, new in pairs]
    gained, lost = outcomes.count((False, True)), outcomes.count((True, False))
    gaps: dict[str, Gap | None] = dict.fromkeys(_SHARES)
    for name, outcome in _SHARES.items():
        if found := paired_difference([(outcome(old), outcome(new)) for old, new in pairs]):
            difference, low, high = map(rounded, found)
            gaps[name] = Gap(difference=difference, interval=(low, high))
    p_value = mcnemar_p_value(gained, lost)
    return Contrast(questions=len(pairs), gained=gained, lost=lost, p_value=p_value, differences=gaps)
