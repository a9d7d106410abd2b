"""Counts the pairs, applies the grades and gives the verdict."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from onefact.harness.audit.ask_rate.answers import answer_rate
from onefact.harness.audit.ask_rate.boards import read_corpus
from onefact.harness.audit.ask_rate.corpus import Corpus, Pair, find_pairs
from onefact.harness.audit.ask_rate.grades import Grade, Grades, Sample, read_grades, write_sheet
from onefact.harness.audit.ask_rate.report import (
    AskRate,
    AskRateReport,
    Dispute,
    Publish,
    SampleEstimate,
    ratio,
)
from onefact.harness.audit.inputs import as_paths
from onefact.support.errors import InputError
from onefact.support.statistics import binomial_interval
from onefact.support.tables import AnyPath, assumed_encoding


def audit_ask_rate(
    comments: AnyPath | Sequence[AnyPath],
    *,
    grades: AnyPath | Sequence[AnyPath] | None = None,
    columns: Mapping[str, str] | None = None,
    sheet: AnyPath | None = None,
    sample: int | None = None,
    seed: int = 0,
    encoding: str | None = None,
) -> AskRateReport:
    """Say whether a board's count of @handles with question marks may be called an ask-rate.

    comments: one board, as a file, a folder, or several. A comment that they repeat counts once.
    grades: a file of grades, or one for each grader.
    columns: the file's own names for `id`, `body`, `author`, `parent_id`, `thread_id` or `created_at`.
    sheet: write a new grading sheet here: every pair, or `sample` of them drawn with `seed`.
    encoding: that of the files which are not Unicode.
    """
    if sample is not None and (sheet is None or sample < 1):
        raise InputError(
            "A sample is a sheet of at least one pair. Give, say, --sheet sheet.csv --sample 100."
        )
    if seed and sample is None:
        raise InputError("--seed draws a sample. Give --sample too, or leave it out.")
    with assumed_encoding(encoding):
        corpus = read_corpus(as_paths(comments), columns or {})
        pairs = find_pairs(corpus)
        report = _report(corpus, pairs, read_grades(as_paths(grades), pairs))
    if sheet is not None:
        write_sheet(Path(sheet), pairs, sample, seed)
    return report


def _report(corpus: Corpus, pairs: Sequence[Pair], grades: Grades) -> AskRateReport:
    agreed, comments, raw = grades.agreed(), len(corpus.comments), len(pairs)
    directed = [pair for pair in pairs if agreed.get(pair) is Grade.DIRECTED]
    graded = bool(grades.labels)
    sample = grades.own_sample(pairs) if graded else None
    judged = sample.size if sample else raw
    estimate = _estimate(sample, len(directed), comments) if sample else None
    publish: Publish = "ASK_RATE_OK" if 2 * len(directed) >= judged else "REFUSE_RAW_AS_ASK_RATE"
    if not graded:
        publish = "UNGRADED" if pairs else "NO_PAIRS"

    def over_comments(count: float) -> AskRate:
        return AskRate(rate=ratio(count, comments), pairs=round(count), comments=comments)

    labels, kappa = Counter(agreed.values()), grades.kappa()
    return AskRateReport(
        raw=raw,
        directed=len(directed),
        precision=ratio(len(directed), judged) if graded else None,
        publish=publish,
        comments=comments,
        system_messages=len(corpus.system_messages),
        graded=len(agreed),
        ungraded=raw - len(agreed),
        addressees=len({pair.person for pair in pairs}),
        directed_addressees=len({pair.person for pair in directed}),
        ask_rate=over_comments(len(directed) * raw / judged) if graded else None,
        raw_ask_rate=over_comments(raw) if publish == "ASK_RATE_OK" else None,
        estimate=estimate,
        answer_rate=answer_rate(corpus.comments, directed),
        labels={label.name: labels[label] for label in Grade if labels[label]},
        hints=dict(sorted(Counter(hint for pair in pairs for hint in pair.hints).items())),
        graders=grades.graders,
        kappa=None if kappa is None else round(kappa, 4),
        disputed=[_dispute(pair, grades) for pair in pairs if pair in grades.labels and pair not in agreed],
        notes=[*corpus.notes, *(_notes(grades, estimate, judged - len(agreed)) if graded else ())],
    )


def _estimate(sample: Sample, directed: int, comments: int) -> SampleEstimate:
    (low, high), pairs = binomial_interval(directed, sample.size), sample.population
    return SampleEstimate(
        seed=sample.seed,
        sample_size=sample.size,
        directed=round(directed * pairs / sample.size),
        precision_interval=(ratio(low, 1), ratio(high, 1)),
        ask_rate_interval=(ratio(low * pairs, comments), ratio(high * pairs, comments)),
    )


def _dispute(pair: Pair, grades: Grades) -> Dispute:
    labels = {grader: label.name for grader, label in sorted(grades.labels[pair].items())}
    return Dispute(comment_id=pair.comment.id, addressee=pair.addressee, labels=labels)


def _notes(grades: Grades, estimate: SampleEstimate | None, unsettled: int) -> Iterator[str]:
    if unsettled:
        among = "sampled pairs" if estimate else "pairs"
        yield f"Ungraded or disputed {among}, counted as not directed: {unsettled:,}."
        if grades.samples and not estimate:
            yield "The grades are not one random sample of these comments, so they give no estimate."
    if estimate and estimate.precision_interval[0] < 0.5 <= estimate.precision_interval[1]:
        yield "The interval takes in one half, so a larger sample could change the verdict."
    if len(grades.graders) > 2:
        yield "Cohen's kappa needs exactly two graders."
