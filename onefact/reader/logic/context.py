"""What a text or a conversation has spoken of so far."""

from collections.abc import Mapping
from typing import NamedTuple

from onefact.allowlists import Category
from onefact.linking import Mention, Salience
from onefact.reader.logic.readings import Reading
from onefact.sources import Candidate, Span


class Traits(NamedTuple):
    """What the likely bearers of a name are, as far as a pronoun or a noun could pick them out."""

    label: str = ""
    categories: frozenset[Category] = frozenset()
    kinds: frozenset[str] = frozenset()
    """The names of kinds, "man" and "woman" among them."""
    roles: frozenset[str] = frozenset()
    """The kinds that it was spoken of as, such as the director of the last question."""


class Referent(NamedTuple):
    """Something that later words can refer to. With no candidates, it was spoken of and is not known."""

    candidates: tuple[Candidate, ...] = ()
    key: str = ""
    """The name by which it was linked; empty for an item that an answer settled."""
    traits: Traits = Traits()
    age: int = 0
    """How many sentences or turns ago it was last spoken of."""
    is_focus: bool = False
    """It was the answer of a question, or the subject of a sentence."""

    def with_traits(self, known: Mapping[tuple[Candidate, ...], Traits]) -> "Referent":
        found = known[self.candidates]._replace(roles=self.traits.roles)
        return self._replace(traits=found) if self.candidates else self

    def mention(self, start: int, end: int, phrase: str) -> Mention:
        """The words of a sentence, taken for this referent. There are none if it is left unsaid."""
        span, salience = Span(self.key, phrase or self.traits.label), Salience(self.age, not self.is_focus)
        return Mention(start, end, span, True, self.candidates, salience=salience)


class Context(NamedTuple):
    referents: tuple[Referent, ...] = ()
    """Most salient first."""
    last: Reading | None = None
    """How the last question was read, if it was."""
    rivals: tuple[Referent, ...] = ()
    """Each likely bearer of the last question's name, among which the next turn may choose."""
