"""Reads many questions or claims a batch at a time, with a `Failure` for each that cannot be read."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import TypeAlias, TypeVar

from onefact.model import Check, Decline, Failure, Result
from onefact.reader.pipeline import Pipeline
from onefact.sources.unsaved import NotSaved
from onefact.support.errors import SourceUnavailable

Claim: TypeAlias = tuple[str, str | None]
"""A statement and None, or a question and someone's answer."""

Asked = TypeVar("Asked")
Reply = TypeVar("Reply")

_SIZES = {"starter": 64, "store": 64, "live": 20}


def ask_all(pipeline: Pipeline, questions: Iterator[str]) -> Iterator[Result]:
    def ask(batch: Sequence[str]) -> list[Result]:
        return [trace.result for trace in pipeline.read(batch)]

    def despite(question: str, error: SourceUnavailable) -> Result:
        """A question that is declined without any facts is declined in an outage too."""
        prepared = pipeline.prepare(question)
        return prepared if isinstance(prepared, Decline) else Failure(question=question, detail=str(error))

    for batch in _batches(pipeline, questions):
        results = iter(_replies([one for one in batch if isinstance(one, str)], ask, despite))
        yield from (next(results) if isinstance(one, str) else _not_text(one) for one in batch)


def check_all(pipeline: Pipeline, claims: Iterator[Claim]) -> Iterator[Check | Failure]:
    def despite(claim: Claim, error: SourceUnavailable) -> Check | Failure:
        return Failure(question=claim[0], detail=str(error))

    for batch in _batches(pipeline, claims):
        yield from _replies(batch, pipeline.check, despite)


def _not_text(value: object) -> Failure:
    """A data frame holds None, NaN or NA for an empty cell, which must not cost the rows beside it."""
    return Failure(question="", detail=f"The question is missing: the row holds {value!r:.40}, not text.")


def _batches(pipeline: Pipeline, asked: Iterator[Asked]) -> Iterator[list[Asked]]:
    while batch := list(islice(asked, _SIZES[pipeline.source.info.kind])):
        yield batch


def _replies(
    batch: Sequence[Asked],
    read: Callable[[Sequence[Asked]], Sequence[Reply]],
    despite: Callable[[Asked, SourceUnavailable], Reply],
) -> Sequence[Reply]:
    try:
        return read(batch)
    except SourceUnavailable as error:
        # One reply missing from a cache or recording must not fail the questions beside it.
        if isinstance(error, NotSaved) and len(batch) > 1:
            return [reply for one in batch for reply in _replies([one], read, despite)]
        return [despite(one, error) for one in batch]
