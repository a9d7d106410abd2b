"""The public `Reader`."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime
from itertools import islice
from numbers import Real
from os import PathLike
from typing import Any, Self, TypeAlias

from onefact.model import Answer, Check, Decline, Failure, Result
from onefact.reader.explanation import explanation
from onefact.reader.pipeline import Pipeline
from onefact.sources import Source
from onefact.sources.unsaved import NotSaved
from onefact.support.errors import InputError, SourceUnavailable

StrPath: TypeAlias = str | PathLike[str]

_BATCH_SIZES = {"starter": 64, "store": 64, "live": 20}


class Reader:
    """Answers a question that is one Wikidata fact away from a thing it names, or declines.

    `Reader()` reads the starter facts, `Reader.open` a local store and `Reader.live` a SPARQL endpoint.
    One reader is safe to share between threads.

    Args:
        policy: What `ask` answers. "strict": one item, one fact away. "checked": also dates, quantities
            and extra claims that statements confirm. "full": also lists, yes or no, counts, chains and
            comparisons. "likely": also a ranked answer with a confidence, where "full" declines.
        allowlist: A TOML file that extends or replaces the built-in relations.
        exact: Neither choose among namesakes by prominence nor correct typos.
        min_confidence: Under "likely", the lowest confidence at which a ranked answer is given.
        today: The day that the present tense speaks of, if not the real one.
    """

    def __init__(
        self,
        *,
        policy: str = "strict",
        allowlist: StrPath | None = None,
        exact: bool = False,
        min_confidence: float | None = None,
        today: date | None = None,
    ) -> None:
        from onefact.sources.starter import open_starter

        self._pipeline = _pipeline_over(
            open_starter(),
            policy=policy,
            allowlist=allowlist,
            exact=exact,
            min_confidence=min_confidence,
            today=today,
        )

    @classmethod
    def open(
        cls,
        path: StrPath,
        *,
        policy: str = "strict",
        allowlist: StrPath | None = None,
        exact: bool = False,
        min_confidence: float | None = None,
        today: date | None = None,
    ) -> Self:
        """Read a store that `onefact store build` made."""
        from onefact.sources.store import open_store

        return cls._over(
            open_store(path),
            policy=policy,
            allowlist=allowlist,
            exact=exact,
            min_confidence=min_confidence,
            today=today,
        )

    @classmethod
    def live(
        cls,
        *,
        contact: str | None = None,
        endpoint: str | None = None,
        cache_dir: StrPath | None = None,
        offline: bool = False,
        record: StrPath | None = None,
        replay: StrPath | None = None,
        policy: str = "strict",
        allowlist: StrPath | None = None,
        exact: bool = False,
        min_confidence: float | None = None,
        today: date | None = None,
    ) -> Self:
        """Read a SPARQL endpoint, by default Wikidata's. The words of questions are sent to it.

        Args:
            contact: Your e-mail address or web page, for the User-Agent. Wikimedia's hosts require it.
            endpoint: The address of another endpoint.
            cache_dir: Where replies are cached, if not in the user's cache folder.
            offline: Answer from the cache alone.
            record: A file in which to keep every reply that is used.
            replay: Such a file, to answer from with no network.
        """
        from onefact.sources.live import open_live

        source = open_live(
            contact=contact,
            endpoint=endpoint,
            cache_dir=cache_dir,
            offline=offline,
            record=record,
            replay=replay,
        )
        return cls._over(
            source,
            policy=policy,
            allowlist=allowlist,
            exact=exact,
            min_confidence=min_confidence,
            today=today,
        )

    @classmethod
    def _over(cls, source: Source, **options: Any) -> Self:
        reader = cls.__new__(cls)
        try:
            reader._pipeline = _pipeline_over(source, **options)
        except BaseException:
            source.close()
            raise
        return reader

    def ask(self, question: str) -> Answer | Decline:
        """Answer or decline. Raises `SourceUnavailable` if the facts cannot be read."""
        return self._pipeline.read([question])[0].result

    def check(self, claim: str, answer: str | None = None) -> Check:
        """Judge a statement, or a question with someone's `answer`, whatever the policy.

        Raises `SourceUnavailable` if the facts cannot be read.
        """
        return self._pipeline.check([(claim, answer)])[0]

    def ask_many(self, questions: Iterable[str]) -> Iterator[Result]:
        """Yield a result for each question, lazily and in order, with a `Failure` where `ask` would raise."""
        if isinstance(questions, str):
            raise InputError("ask_many takes several questions, not one string. Call ask, or pass a list.")
        return self._results(iter(questions))

    def _results(self, questions: Iterator[str]) -> Iterator[Result]:
        while batch := list(islice(questions, _BATCH_SIZES[self._pipeline.source.info.kind])):
            yield from self._batch(batch)

    def _batch(self, questions: list[str]) -> list[Result]:
        try:
            return [trace.result for trace in self._pipeline.read(questions)]
        except SourceUnavailable as error:
            # One reply missing from a cache or recording must not fail the questions beside it.
            if isinstance(error, NotSaved) and len(questions) > 1:
                return [result for question in questions for result in self._batch([question])]
            return [self._despite(error, question) for question in questions]

    def _despite(self, error: SourceUnavailable, question: str) -> Result:
        """The result of a question in an outage: a failure, unless it is declined without any facts."""
        prepared = self._pipeline.prepare(question)
        return prepared if isinstance(prepared, Decline) else Failure(question=question, detail=str(error))

    def close(self) -> None:
        self._pipeline.source.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _pipeline_over(source: Source, **options: Any) -> Pipeline:
    today, threshold = options.get("today"), options.get("min_confidence")
    if isinstance(today, datetime):
        options["today"] = today = today.date()
    if today is not None and not isinstance(today, date):
        raise InputError(f"today={today!r} is not a date. Pass one such as datetime.date(2026, 1, 31).")
    if threshold is not None and not (isinstance(threshold, Real) and 0 <= float(threshold) <= 1):
        raise InputError(f"The confidence {threshold!r} is out of range. Give a number from 0 to 1.")
    return Pipeline(source, **options)


def reader_over(source: Source, **options: Any) -> Reader:
    """A reader of any source, for the harness, the commands and the tests."""
    return Reader._over(source, **options)


def source_of(reader: Reader) -> Source:
    return reader._pipeline.source


def explain(reader: Reader, question: str) -> tuple[Answer | Decline, list[str]]:
    """The result, and lines that show the links, the readings tried and what stopped each."""
    trace = reader._pipeline.read([question])[0]
    return trace.result, explanation(trace)
