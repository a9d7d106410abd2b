"""Turns the yes/no result of each sentence of a claim into a verdict on the whole."""

from collections.abc import Sequence

from onefact.model import Answer, Check, Decline, Verdict
from onefact.reader.decision.wording import NOTES


def verdict_on(sentence: str, result: Answer | Decline, source: str, answer: str | None = None) -> Check:
    if isinstance(result, Decline):
        return Check(
            claim=sentence,
            answer=answer,
            verdict=Verdict.UNKNOWN,
            reason=result.reason,
            detail=result.detail,
            source=source,
        )
    verdict = Verdict.SUPPORTED if result.answer == NOTES["yes"] else Verdict.CONTRADICTED
    first = result.records[0]
    detail = NOTES[verdict].format(
        subject=first.subject_label, relation=first.property_label, value=first.value_label
    )
    return Check(
        claim=sentence, answer=answer, verdict=verdict, records=result.records, detail=detail, source=source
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
