"""A question with what its set says of the answer."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class GoldKey:
    """The names and items that are one right answer, or one member of a list."""

    names: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Question:
    id: str
    """The row's own id, or else its number, counted from 1."""
    text: str
    golds: tuple[str, ...] = ()
    gold_ids: tuple[str, ...] = ()
    """Wikidata items. An answer is right if it is one of them, or bears its label."""
    has_own_id: bool = True
    members: tuple[GoldKey, ...] | None = None
    """For a question whose answer is a list: all that it should hold."""
    unanswerable: bool = False
    history: tuple[str, ...] = ()
    """The earlier questions of its conversation, oldest first."""

    @property
    def has_gold(self) -> bool:
        """Whether an answer can be called right or wrong."""
        return bool(self.golds or self.gold_ids or self.unanswerable)
