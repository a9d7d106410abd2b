"""How many directed questions their addressee replied to, where the corpus can tell."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import product

from onefact.harness.audit.ask_rate.corpus import Comment, Pair
from onefact.harness.audit.ask_rate.report import AnswerRate, ratio

Conversation = tuple[str, str]
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_ONLY_AS_MILLISECONDS = 1e11
_YEAR_FIRST = re.compile(r"(\d{4})[/.](\d\d)[/.](\d\d)")
_DATE_SEPARATORS = re.compile(r"[-/.,\s]+")
_LOCAL_FORMATS = [
    f"{day} {year}{clock}"
    for day, year, clock in product(
        ("%d %m", "%m %d", "%d %b", "%b %d", "%d %B", "%B %d"),
        ("%Y", "%y"),
        ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p"),
    )
]


def answer_rate(comments: Sequence[Comment], directed: Sequence[Pair]) -> AnswerRate:
    conversation = conversations(comments)
    if refusal := _refusal(comments, conversation, directed):
        return AnswerRate(refused=refusal)
    asked_in = {conversation[pair.comment.id] for pair in directed}
    relevant = [comment for comment in comments if conversation[comment.id] in asked_in]
    timed = any(comment.created_at for comment in relevant)
    times = moments([comment.created_at for comment in relevant]) if timed else [0.0] * len(relevant)
    if isinstance(times, str):
        return AnswerRate(refused=f"the time {times!r} cannot be put in order; write all as 2024-01-31T09:30")
    order = {comment.id: (times[position], position) for position, comment in enumerate(relevant)}
    latest: dict[tuple[Conversation, str | None], tuple[float, int]] = {
        (conversation[comment.id], comment.author): order[comment.id]
        for comment in sorted(relevant, key=lambda comment: order[comment.id])
    }
    replies = {(comment.parent_id, comment.author) for comment in relevant}
    # Without times, a reply listed above its parent shows that the file's order means nothing.
    ordered = timed or all(order.get(c.parent_id, order[c.id]) <= order[c.id] for c in relevant)

    def replied(pair: Pair) -> bool:
        asked = order[pair.comment.id]
        spoke_later = latest.get((conversation[pair.comment.id], pair.author), asked) > asked
        return (ordered and spoke_later) or (pair.comment.id, pair.author) in replies

    answered = sum(map(replied, directed))
    return AnswerRate(
        rate=ratio(answered, len(directed)),
        answered=answered,
        directed=len(directed),
        unmatched=sum(pair.author is None for pair in directed),
        ordered_by="time" if timed else "file order" if ordered else "direct replies",
    )


def _refusal(
    comments: Sequence[Comment], conversation: dict[str, Conversation], directed: Sequence[Pair]
) -> str | None:
    authors = {comment.author for comment in comments if comment.author}
    if not authors:
        return "the corpus has no author field"
    if len(authors) == 1:
        return "the corpus has a single author"
    if max(Counter(conversation[comment.id] for comment in comments).values()) == 1:
        return "the corpus has no reply or thread structure"
    if not directed:
        return "no pair is graded DIRECTED"
    people = {pair.person for pair in directed}
    unmatched = sum(author is None for _, author in people)
    if 2 * unmatched > len(people):
        return f"most addressees ({unmatched} of {len(people)}) cannot be matched to an author"
    return None


def conversations(comments: Sequence[Comment]) -> dict[str, Conversation]:
    """For each comment's id: its thread, or else the top of its chain of replies."""
    found = {comment.id: ("thread", comment.thread_id) for comment in comments if comment.thread_id}
    parents = {comment.id: comment.parent_id for comment in comments if comment.parent_id}
    threads = {thread for _, thread in found.values()}
    for comment in comments:
        current, chain = comment.id, set()
        while current not in found and current in parents and current not in chain:
            chain.add(current)
            current = parents[current]
        # Some boards name a thread after its first comment, which has no thread id itself.
        top = found.setdefault(current, ("thread" if current in threads else "replies", current))
        found.update(dict.fromkeys(chain, top))
    return found


def moments(texts: Sequence[str]) -> list[float] | str:
    """A number to sort each time by, or else the first time that cannot be placed."""
    standard = [_standard(text) for text in texts]
    if None not in standard:
        return [moment for moment in standard if moment is not None]
    odd = texts[standard.index(None)]
    readings = []
    for form in _LOCAL_FORMATS:
        with suppress(ValueError):
            times = (datetime.strptime(_DATE_SEPARATORS.sub(" ", text), form) for text in texts)
            readings.append([_seconds(time) for time in times])
    # 01/02/2024 has two readings, which matters only if they order the comments differently.
    orders = {tuple(sorted(range(len(texts)), key=reading.__getitem__)) for reading in readings}
    return readings[0] if len(orders) == 1 else odd


def _standard(text: str) -> float | None:
    if _NUMBER.fullmatch(text):
        return float(text) / 1000 if float(text) > _ONLY_AS_MILLISECONDS else float(text)
    iso = _YEAR_FIRST.sub(r"\1-\2-\3", text.upper().removesuffix(" UTC"))
    try:
        return _seconds(datetime.fromisoformat(iso))
    except ValueError:
        return None


def _seconds(time: datetime) -> float:
    return (time if time.tzinfo else time.replace(tzinfo=UTC)).timestamp()
