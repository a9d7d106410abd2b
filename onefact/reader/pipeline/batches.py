"""Reads many questions or claims a batch at a time, with a `Failure` for each that cannot be read."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

from onefact.model import Check, Decline, Failure, Result
from onefact.reader.logic.policy import Policy
from onefact.reader.pipeline import claims, conversations
from onefact.reader.pipeline.claims import Claimed
from onefact.reader.pipeline.conversations import Utterance
from onefact.reader.pipeline.stages import Pipeline
from onefact.sources.unsaved import NotSaved
from onefact.support.errors import SourceUnavailable

Row = TypeVar("Row", Utterance, Claimed)
Reply = TypeVar("Reply")

_SIZES = {"starter": 64, "store": 64, "live": 20}


def ask_all(pipeline: Pipeline, questions: Iterator[Utterance], policy: Policy) -> Iterator[Result]:
    def ask(batch: Sequence[Utterance]) -> list[Result]:
        return [trace.result for trace in conversations.ask(pipeline, batch, policy)]

    def despite(question: Utterance, error: SourceUnavailable) -> Result:
        """A question that is declined without any facts is declined in an outage too."""
        prepared = pipeline.prepare(question.text)
        return (
            prepared if isinstance(prepared, Decline) else Failure(question=question.text, detail=str(error))
        )

    return _all(pipeline, questions, ask, despite)


def check_all(pipeline: Pipeline, claimed: Iterator[Claimed]) -> Iterator[Check | Failure]:
    def check(batch: Sequence[Claimed]) -> list[Check | Failure]:
        return [checked for checked, _ in claims.check(pipeline, batch)]

    return _all(
        pipeline, claimed, check, lambda claim, error: Failure(question=claim.text, detail=str(error))
    )


def _all(
    pipeline: Pipeline,
    asked: Iterator[Row],
    read: Callable[[Sequence[Row]], Sequence[Reply]],
    despite: Callable[[Row, SourceUnavailable], Reply],
) -> Iterator[Reply | Failure]:
    while batch := list(islice(asked, _SIZES[pipeline.source.info.kind])):
        replies = iter(_replies([one for one in batch if isinstance(one.text, str)], read, despite))
        yield from (next(replies) if isinstance(one.text, str) else _not_text(one.text) for one in batch)


def _not_text(value: object) -> Failure:
    """A data frame holds None, NaN or NA for an empty cell, which must not cost the rows beside it."""
    return Failure(question="", detail=f"The question is missing: the row holds {value!r:.40}, not text.")


def _replies(
    batch: Sequence[Row],
    read: Callable[[Sequence[Row]], Sequence[Reply]],
    despite: Callable[[Row, SourceUnavailable], Reply],
) -> Sequence[Reply]:
    try:
        return read(batch)
    except SourceUnavailable as error:
        # One reply missing from a cache or recording must not fail the questions beside it.
        if isinstance(error, NotSaved) and len(batch) > 1:
            return [reply for one in batch for reply in _replies([one], read, despite)]
        return [despite(one, error) for one in batch]
