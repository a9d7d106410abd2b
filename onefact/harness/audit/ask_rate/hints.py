"""Signs that a pair may be no question. A hint helps a grader, and is never a grade."""

import re
from bisect import bisect_right
from collections.abc import Iterable

_PASSAGE = re.compile(
    r"""
      (?P<code> ```(?s:.*?)(?:```|\Z) | `[^`\n]++` | <code>(?s:.*?)(?:</code>|\Z)
              | (?<=\n\n)(?:(?:\ {4}|\t).*+\n?)++ )
    | (?P<url> (?:https?://|www\.)[^\s<>"]*[^\s<>"?.,!)] )
    | (?P<email> (?<=[^\W_])@[\w-]++(?:\.[\w-]++)++ )
    | (?P<quotation> \[quote[=\]](?s:.*?)(?:\[/quote]|\Z)
                   | ^\ {0,3}>.*+ | "[^"\n]*+" | „[^„“”]*+[“”] | “[^“”]*+” | «[^«»]*+» | 「[^「」]*+」 )
    """,
    re.VERBOSE | re.MULTILINE,
)


class Passages:
    """The code, URLs, e-mail addresses and quotations in one comment."""

    def __init__(self, body: str) -> None:
        self._matches = list(_PASSAGE.finditer(body))
        self._starts = [match.start() for match in self._matches]

    def hints(self, sign: str, positions: Iterable[int]) -> list[str]:
        """Names the passages that hold the sign, unless it also stands in the author's own prose."""
        kinds = {self._kind_at(position) for position in positions}
        return [] if None in kinds else sorted(f"{sign}_in_{kind}" for kind in kinds)

    def _kind_at(self, position: int) -> str | None:
        index = bisect_right(self._starts, position) - 1
        return (
            self._matches[index].lastgroup if index >= 0 and position < self._matches[index].end() else None
        )
