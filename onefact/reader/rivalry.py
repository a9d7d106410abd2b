"""When a namesake cannot be the thing meant, and so is no rival to the others."""

from onefact.allowlists import Category
from onefact.model import ItemId
from onefact.reader import candidates
from onefact.reader.checks.claims import audit
from onefact.reader.checks.links import Filler
from onefact.reader.facts import Facts
from onefact.reader.parse import Link, Origin, Parse

_VALUE_CATEGORIES: dict[str, tuple[Category, ...]] = {
    "person": ("person", "character"),
    "agent": ("person", "character", "organisation"),
    "place": ("place",),
}


def can_have(parse: Parse, subject: ItemId, facts: Facts) -> bool:
    """Whether the subject is of a kind that can have the relation: a spaceflight has no director."""
    for sense in candidates.senses_for(parse, facts):
        relation = sense.relation
        if parse.link.holder_is_value(sense):
            kinds = sense.subjects or relation.subjects
        else:
            kinds = _VALUE_CATEGORIES.get(relation.answer, ())
        if facts.may_be(subject, kinds):
            return True
    return False


def is_bygone(link: Link, subject: ItemId, facts: Facts) -> bool:
    """ "What is the capital of Saxony?" is not about the kingdom."""
    present = not link.past and not link.year and all(s.relation.time == "succession" for s in link.senses)
    return present and facts.has_ended(subject)


def is_of_another(parse: Parse, stated: list[Filler]) -> bool:
    """The capital of a county is not the capital of a state. A chain of places, though, may be cut short."""
    placing = any(parse.link.lifts(filler.sense) or filler.sense.is_locating for filler in stated)
    return bool(parse.asked.noun) and not placing and not parse.link.holder_is_left


def lies_elsewhere(parse: Parse, subject: ItemId, facts: Facts) -> bool:
    """In "Birmingham is in which US state?", the city in England is not the one meant."""
    inside = any(sense.is_locating or sense.relation.time == "succession" for sense in parse.link.senses)
    origins = [claim for claim in parse.asked.claims if isinstance(claim, Origin) and inside]
    return audit(origins, subject, facts).refuted is not None and "place" in facts.categories(subject)
