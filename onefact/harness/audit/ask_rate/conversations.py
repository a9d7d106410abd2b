"""Which comments belong together, and in what order they were written."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime

from onefact.harness.audit.ask_rate.corpus import Comment

_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_YEAR_FIRST = re.compile(r"(\d{4})[/.](\d\d)[/.](\d\d)")
_ONLY_AS_MILLISECONDS = 1e11

Conversation = tuple[str, str]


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


def moment(text: str) -> float | None:
    """Seconds since 1970, from ISO 8601 or a plain number. 01/02/2024 is ambiguous, and gives None."""
    if _NUMBER.fullmatch(text):
        return float(text) / 1000 if float(text) > _ONLY_AS_MILLISECONDS else float(text)
    try:
        time = datetime.fromisoformat(_YEAR_FIRST.sub(r"\1-\2-\3", text.upper().removesuffix(" UTC")))
    except ValueError:
        return None
    return (time if time.tzinfo else time.replace(tzinfo=UTC)).timestamp()
