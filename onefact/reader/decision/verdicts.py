"""Turns the yes/no result of each sentence of a claim into a verdict on the whole."""

from collections.abc import Sequence

from onefact.model import Check, Decline, Record, Verdict
from onefact.reader.decision.explanation import Trace
from onefact.reader.decision.wording import NOTES
from onefact.reader.logic.findings import Finding


def verdict_on(trace: Trace, source: str, answer: str | None = None) -> Check:
    result, sentence = trace.result, trace.result.question
    if isinstance(result, Decline):
        return Check(
            claim=sentence,
            answer=answer,
            verdict=Verdict.UNKNOWN,
            reason=result.reason,
            detail=result.detail,
            source=source,
        )
    finding = trace.chosen and trace.chosen.attempt.outcome
    verdict = Verdict.SUPPORTED if isinstance(finding, Finding) and finding.value else Verdict.CONTRADICTED
    detail = detail_of(verdict, result.records[0])
    return Check(
        claim=sentence, answer=answer, verdict=verdict, records=result.records, detail=detail, source=source
    )


def detail_of(verdict: Verdict, record: Record) -> str:
    return NOTES[verdict].format(
        subject=record.subject_label, relation=record.property_label, value=record.value_label
    )


def verdict_on_all(claim: str, parts: Sequence[Check]) -> Check:
    """Contradicted if any sentence is, and supported only if all are."""
    worst = min(parts, key=lambda part: _SEVERITY.index(part.verdict))
    deciding = [part for part in parts if part.verdict is worst.verdict]
    return Check(
        claim=claim,
        answer=worst.answer,
        verdict=worst.verdict,
        records=tuple(dict.fromkeys(record for part in deciding for record in part.records)),
        reason=worst.reason,
        detail=" ".join(dict.fromkeys(part.detail for part in deciding)),
        parts=tuple(parts) if len(parts) > 1 else (),
        source=worst.source,
    )


_SEVERITY = (Verdict.CONTRADICTED, Verdict.UNKNOWN, Verdict.SUPPORTED)
