"""The public `Reader`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, datetime
from itertools import repeat
from numbers import Real
from pathlib import Path
from typing import Any, Self, TypeAlias, TypeVar

from onefact.model import Answer, Check, Decline, Failure, Links, Profile, Result, Review
from onefact.reader.decision.explanation import explanation
from onefact.reader.logic.policy import Policy, policy_named
from onefact.reader.pipeline import Pipeline, batches, claims, conversations
from onefact.reader.pipeline.claims import Claimed
from onefact.reader.pipeline.conversations import MAX_HISTORY, Utterance
from onefact.sources import Source
from onefact.sources.protocol import StrPath
from onefact.support.errors import InputError

T = TypeVar("T")
History: TypeAlias = Sequence[str | Result]


class Reader:
    """Answers questions, checks claims and looks facts up in Wikidata, or declines.

    `Reader()` reads the starter facts, `Reader.open` a local store and `Reader.live` a SPARQL endpoint.
    One reader is safe to share between threads, and one of the starter or a store can be pickled.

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

        self._read_from(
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
        reader._read_from(source, **options)
        return reader

    def _read_from(self, source: Source, **options: Any) -> None:
        try:
            self._pipeline = _pipeline_over(source, **options)
        except BaseException:
            source.close()
            raise
        # A copy may be unpickled in another working folder.
        allowlist = options.get("allowlist")
        self._options = options | {"allowlist": allowlist and Path(allowlist).absolute()}
        self._store = Path(source.info.location).absolute() if source.info.kind == "store" else None

    def ask(
        self, question: str, *, history: History | None = None, policy: str | None = None
    ) -> Answer | Decline:
        """Answer or decline. Raises `SourceUnavailable` if the facts cannot be read.

        Args:
            history: The earlier questions of the conversation, or their results, oldest first.
            policy: For this call only.
        """
        return conversations.ask(self._pipeline, [_question(question, history)], self._policy(policy))[
            0
        ].result

    async def aask(
        self, question: str, *, history: History | None = None, policy: str | None = None
    ) -> Answer | Decline:
        """`ask` on another thread, so that the event loop does not wait for the facts."""
        return await _on_thread(lambda: self.ask(question, history=history, policy=policy))

    def ask_many(
        self,
        questions: Iterable[str],
        *,
        histories: Iterable[History] | None = None,
        policy: str | None = None,
    ) -> Iterator[Result]:
        """Yield a result for each question, lazily and in order, with a `Failure` where `ask` would raise."""
        given = zip(
            _column(questions, "ask"),
            repeat(()) if histories is None else histories,
            strict=histories is not None,
        )
        return batches.ask_all(self._pipeline, (_question(*pair) for pair in given), self._policy(policy))

    def check(self, claim: str, answer: str | None = None) -> Check:
        """Judge a statement, or a question with someone's `answer`, whatever the policy.

        Raises `SourceUnavailable` if the facts cannot be read.
        """
        return claims.check(self._pipeline, [Claimed(claim, answer)])[0][0]

    async def acheck(self, claim: str, answer: str | None = None) -> Check:
        """`check` on another thread."""
        return await _on_thread(lambda: self.check(claim, answer))

    def check_many(self, claims: Iterable[str | tuple[str, str | None]]) -> Iterator[Check | Failure]:
        """As `ask_many`, for statements, or pairs of a question and someone's answer."""
        rows = (
            Claimed(*one) if isinstance(one, tuple | list) else Claimed(one)
            for one in _column(claims, "check")
        )
        return batches.check_all(self._pipeline, rows)

    def review(self, text: str) -> Review:
        """Find the claims of a text, in prose or Markdown, that the facts settle, whatever the policy.

        Raises `InputError` past 1,000,000 characters, and `SourceUnavailable` as `ask` does.
        """
        from onefact.reader.pipeline.reviews import review

        return review(self._pipeline, text)

    async def areview(self, text: str) -> Review:
        """`review` on another thread."""
        return await _on_thread(lambda: self.review(text))

    def _policy(self, name: str | None) -> Policy:
        own = self._pipeline.policy
        return own if name is None else policy_named(name, exact=own.exact)

    def link(self, name: str) -> Links:
        """The items that a name or an id may mean, best known first."""
        from onefact.reader import direct

        return direct.link(self._pipeline, name)

    def lookup(self, subject: str, *properties: str) -> Answer | Decline:
        """Follow properties, each by id, label or alias, from a name or an id, whatever the policy.

        Every property but the last must give one item. Raises `SourceUnavailable` as `ask` does.
        """
        from onefact.reader import direct

        if not properties:
            raise InputError('A look-up needs a property after its subject, such as "director" or "P57".')
        return direct.lookup(self._pipeline, subject, properties)

    def describe(self, subject: str) -> Profile | Decline:
        """The label, description and main statements of the item that a name or an id means."""
        from onefact.reader import direct

        return direct.describe(self._pipeline, subject)

    def close(self) -> None:
        self._pipeline.source.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds the options and where the facts lie, and not the facts themselves."""
        if self._pipeline.source.info.kind == "live":
            raise TypeError(
                "A reader of an endpoint cannot be pickled, as its copies would not take turns. "
                "Share it between threads, or use a store."
            )
        return vars(self) | {"_pipeline": self._fingerprints()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        store, options = state["_store"], state["_options"]
        opened = Reader.open(store, **options) if store else Reader(**options)
        if opened._fingerprints() != state["_pipeline"]:
            opened.close()
            raise InputError(
                "The facts or the allowlist have changed since the reader was pickled. Open it anew."
            )
        vars(self).update(state | vars(opened))

    def _fingerprints(self) -> tuple[str | None, str]:
        return self._pipeline.source.info.fingerprint, self._pipeline.allowlist.fingerprint


def _question(text: str, history: History | None) -> Utterance:
    if history is not None and (isinstance(history, str | bytes) or not isinstance(history, Iterable)):
        raise InputError(
            'A history is a list of earlier questions or results, such as ["Who directed Jaws?"].'
        )
    earlier: list[Any] = [getattr(turn, "question", turn) for turn in list(history or ())[-MAX_HISTORY:]]
    for turn in earlier:
        if not isinstance(turn, str):
            raise InputError(f"A history holds questions or their results, not {type(turn).__name__}.")
    return Utterance(text, earlier)


def _column(rows: Iterable[T], call: str) -> Iterable[T]:
    if isinstance(rows, str | bytes):
        raise InputError(f"{call}_many takes several, not one string. Call {call}, or pass a list.")
    if hasattr(rows, "columns"):
        # Iterating over a data frame would give the names of its columns.
        raise InputError(f'{call}_many takes one column, not a whole table. Pass table["question"].')
    return rows


async def _on_thread(call: Callable[[], T]) -> T:
    import asyncio

    return await asyncio.to_thread(call)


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


def policy_of(reader: Reader) -> str:
    return reader._pipeline.policy.name


def explain(reader: Reader, question: str) -> tuple[Answer | Decline, list[str]]:
    """The result, and lines that show the links, the readings tried and what stopped each."""
    trace = conversations.ask(reader._pipeline, [Utterance(question)], reader._pipeline.policy)[0]
    return trace.result, explanation(trace)


def explain_check(reader: Reader, claim: str, answer: str | None) -> tuple[Check, list[str]]:
    """The same for each sentence of a claim."""
    checked, traces = claims.check(reader._pipeline, [Claimed(claim, answer)])[0]
    return checked, [line for trace in traces for line in explanation(trace)]
