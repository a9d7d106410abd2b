"""Finds the words that refer back, and gives each a mention for every referent that fits it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from onefact.linking import Mention, Sentence, has_surname
from onefact.linking.demonyms import NATIONALITY_OF
from onefact.linking.prominence import MINOR_SITELINKS
from onefact.linking.words import ARTICLES, AUXILIARIES, COPULA, FUNCTION_WORDS, POSSESSIVE, PREPOSITIONS
from onefact.reader.discourse.words import NOUNS, PRONOUNS, WORDS
from onefact.reader.logic.context import Context, Referent, Traits
from onefact.reader.logic.kinds import KINDS, Kind
from onefact.relations import is_past
from onefact.text import name_key

MAX_REFERENTS = 24
_MAX_FITTING = 4
_BREAKS = frozenset(":;|()—")
_PEOPLE = frozenset({"person", "character"})
_OTHER_SEX = {"man": "woman", "woman": "man"}
_ANY_SETTLEMENT = frozenset({"city", "town", "village"})
_SETTLEMENTS = _ANY_SETTLEMENT | {"capital", "port", "resort"}


class Anaphor(NamedTuple):
    start: int
    end: int
    fits: Callable[[Traits], bool]
    kind: str = ""
    """What the pronoun or noun asks for. A surname or first name has none."""


def with_plain_pronouns(sentence: Sentence) -> Sentence:
    """So that a name could stand for each pronoun: "his 's wife", "in there", and "he is" for "he's"."""
    words, bounds, capitals = list(sentence.words), list(sentence.bounds), list(sentence.capitals)
    quotations = sentence.quotations
    for position, word in reversed(list(enumerate(words))):
        if word in PRONOUNS and words[position + 1 : position + 2] == [POSSESSIVE]:
            words[position + 1] = COPULA
            continue
        if word in PRONOUNS and words[position - 1] == POSSESSIVE:
            words[position - 1] = COPULA
        if word in WORDS["possessives"] and _precedes_noun(sentence, position):
            at, added, offset = position + 1, POSSESSIVE, bounds[position][1]
        elif (
            word == "there" and words[position - 1] not in PREPOSITIONS and _stands_alone(sentence, position)
        ):
            at, added, offset = position, "in", bounds[position][0]
        else:
            continue
        words.insert(at, added)
        bounds.insert(at, (offset, offset))
        capitals.insert(at, False)
        quotations = [(first + (first >= at), last + (last > at)) for first, last in quotations]
    return replace(sentence, words=words, bounds=bounds, capitals=capitals, quotations=quotations)


def _precedes_noun(sentence: Sentence, position: int) -> bool:
    following = sentence.words[position + 1 : position + 2]
    is_free = not sentence.is_quoted(position) and not (position and sentence.capitals[position])
    is_joined = sentence.gap(position + 1).strip() in ("", '"')
    return is_free and is_joined and bool(following) and following[0] not in FUNCTION_WORDS


def anaphors_in(sentence: Sentence, mentions: Sequence[Mention], modifiers: int = 0) -> Iterator[Anaphor]:
    """`modifiers` is how many words may stand between "the" and its noun."""
    words = sentence.words
    names = [
        one
        for one in mentions
        if one.is_prominent and one.marked and one.end - one.start > 1 + (words[one.start] in ARTICLES)
    ]
    in_names = {position for name in names for position in range(name.start, name.end)}
    for start, word in enumerate(words):
        if start in in_names or sentence.is_quoted(start) or (start and sentence.capitals[start]):
            continue
        if word in WORDS["pointers"] and (noun := _noun_after(sentence, start + 1, modifiers)):
            yield Anaphor(start, noun[0], partial(_is_of_kind, noun[1]), noun[1].name)
        elif sort := PRONOUNS.get(word):
            is_pair = words[start + 1 : start + 2] == ["one"] and word in WORDS["pointers"]
            if is_pair or _stands_alone(sentence, start):
                yield Anaphor(start, start + 1 + is_pair, partial(_takes_pronoun, sort), sort)
    for one in mentions:
        if one.plain and one.end - one.start <= 2 and not sentence.is_quoted(one.start):
            yield Anaphor(one.start, one.end, partial(_bears, one.span.key))


def _stands_alone(sentence: Sentence, position: int) -> bool:
    """Whether "that" or "there" is a pronoun, and does not open a clause or point to a noun."""
    word, (before, after) = sentence.words[position], ([*sentence.words, ""][position + i] for i in (-1, 1))
    if word == "there":
        return after not in AUXILIARIES and before not in AUXILIARIES
    if word not in WORDS["determiners"] or after == POSSESSIVE:
        return True
    is_governed = before in AUXILIARIES or before in PREPOSITIONS or not after
    return is_governed and (not after or after in FUNCTION_WORDS or is_past(after))


def _noun_after(sentence: Sentence, start: int, modifiers: int) -> tuple[int, Kind] | None:
    words, found = [*sentence.words, "", ""], None
    for first in range(start, min(start + modifiers + 1, len(sentence.words))):
        word = words[first]
        if word in FUNCTION_WORDS or word in WORDS["contrasts"] or "," in sentence.gap(first):
            break
        for end in (first + 1, first + 2):
            if (kind := NOUNS.get(" ".join(words[first:end]))) and not sentence.capitals[first]:
                found = max(found or (end, kind), (end, kind), key=lambda one: one[0])
    if not found or found[0] >= len(sentence.words) or sentence.gap(found[0]).strip(" -") not in ("", '"'):
        return found
    is_restricted = words[found[0]] in WORDS["restrictions"] or sentence.capitals[found[0]]
    return None if is_restricted else found


def _takes_pronoun(sort: str, traits: Traits) -> bool:
    categories = traits.categories
    if sort in _OTHER_SEX:
        is_other = _OTHER_SEX[sort] in traits.kinds and sort not in traits.kinds
        return not is_other and (sort in traits.kinds or not _PEOPLE.isdisjoint(categories or _PEOPLE))
    if sort == "thing":
        return not categories or not categories <= _PEOPLE
    return "place" in categories or (sort == "group" and "organisation" in categories)


def _is_of_kind(kind: Kind, traits: Traits) -> bool:
    if kind.category not in ("place", "person", "concept", None):
        is_unclassed = bool(traits.label) and not traits.categories
        # A city is an organisation too, but it is never "the band".
        is_place = "place" in traits.categories and kind.category == "organisation"
        return (
            (kind.category in traits.categories and not is_place) or kind.name in traits.kinds or is_unclassed
        )
    # A capital may be called a town, but not every town the capital.
    alike = _SETTLEMENTS if kind.name in _ANY_SETTLEMENT else {kind.name}
    is_country = kind.whole == KINDS["country"].whole and "country" in traits.kinds
    return is_country or not traits.kinds.isdisjoint(alike)


def _bears(key: str, traits: Traits) -> bool:
    is_short = has_surname(traits.label, key) or name_key(traits.label).startswith(f"{key} ")
    return is_short and "person" in traits.categories


def referring(sentence: Sentence, mentions: Sequence[Mention], context: Context) -> list[Mention]:
    """A mention for each phrase that refers back, and each referent that it may mean."""
    return [
        referent.mention(one.start, one.end, sentence.quote(one.start, one.end))
        for one in (anaphors_in(sentence, mentions) if context.referents else ())
        for referent in fitting(one, context.referents)
    ]


def fitting(anaphor: Anaphor, referents: Sequence[Referent]) -> list[Referent]:
    """The most salient referents that fit. One that may, for want of facts, yields to one that does."""
    in_role = [one for one in referents if anaphor.kind in one.traits.roles]
    found = in_role or [one for one in referents if anaphor.fits(one.traits)]
    sure = next((one for one in found if anaphor.kind in one.traits.kinds), None)
    if anaphor.kind in _OTHER_SEX and sure:
        rivals = [
            one for one in found if one.age < sure.age or (one.age, one.is_focus) == (sure.age, sure.is_focus)
        ]
        found = [one for one in found if anaphor.kind in one.traits.kinds or one in rivals]
    return found[:_MAX_FITTING]


def may_refer(sentence: Sentence, name: Mention) -> bool:
    return any(
        one.end == name.end and one.start <= name.start for one in anaphors_in(sentence, [name]) if one.kind
    )


def unmet(sentence: Sentence, mentions: Sequence[Mention]) -> str | None:
    """The first phrase that refers back, if none found a referent."""
    phrases = [sentence.quote(one.start, one.end) for one in anaphors_in(sentence, mentions) if one.kind]
    return phrases[0] if phrases and not any(one.salience for one in mentions) else None


def names_in(sentence: Sentence, mentions: Sequence[Mention]) -> list[Mention]:
    """The longest name at each place, known or not, with no two that overlap."""
    found: list[Mention] = []
    # "Paris, France" is two places, whatever film bears both names.
    countries = {
        one.span.text for one in mentions if one.candidates and one.candidates[0].item in NATIONALITY_OF
    }
    names = [one for one in mentions if _is_name(sentence, one, countries)]
    for one in sorted(names, key=partial(_precedence, sentence)):
        if not found or found[-1].end <= one.start:
            found.append(one)
    return found


def _precedence(sentence: Sentence, name: Mention) -> tuple[int, bool, int, int]:
    """An article does not let "the Academy" go before "Academy Award"."""
    first = name.start + (sentence.words[name.start] in ARTICLES)
    return first, not _is_whole(sentence, name), -name.end, name.start


def _is_name(sentence: Sentence, mention: Mention, countries: set[str]) -> bool:
    words = sentence.words[mention.start : mention.end]
    if not sentence.cased:
        is_noun = " ".join(word for word in words if word not in FUNCTION_WORDS) in NOUNS
        is_known = any(one.sitelinks > MINOR_SITELINKS for one in mention.candidates[:1])
        return not is_noun and (is_known or (mention.is_prominent and (mention.start == 0 or len(words) > 1)))
    is_joined = "and" in words or "," in mention.span.text
    if sentence.is_quoted(mention.end - 1):
        return mention.marked and sentence.is_quoted(mention.start + (words[0] == "the"))
    if "," in mention.span.text and mention.span.text.rpartition(", ")[2] in countries:
        return False
    if not mention.candidates:
        is_joined |= not _BREAKS.isdisjoint(mention.span.text)
        is_joined |= not {"of", "the"}.issuperset(FUNCTION_WORDS.intersection(words))
    return mention.marked and (not is_joined or mention.is_prominent)


def _is_whole(sentence: Sentence, mention: Mention) -> bool:
    """Whether it is known, and no more capitals follow it, as they do in "University of Ostrany"."""
    rest = list(zip(sentence.words, sentence.capitals, strict=True))[mention.end : mention.end + 2]
    runs_on = bool(rest) and (rest[0][1] or (rest[0][0] == "of" and rest[-1][1]))
    return bool(mention.candidates) and not (runs_on and sentence.gap(mention.end) in (" ", "-"))


def after(context: Context, spoken_of: Sequence[Referent]) -> Context:
    """The context one sentence later. `spoken_of` has the most salient first."""
    older = (one._replace(age=one.age + 1) for one in context.referents)
    return Context(tuple(distinct((*spoken_of, *older)))[:MAX_REFERENTS])


def distinct(referents: Iterable[Referent]) -> Iterable[Referent]:
    """The first of each, with all the roles and kinds that it has been given."""
    found: dict[object, Referent] = {}
    for one in referents:
        identity = one.candidates[0].item if one.candidates else (one.key, one.traits)
        first = found.setdefault(identity, one)
        if first.traits != one.traits:
            roles, kinds = first.traits.roles | one.traits.roles, first.traits.kinds | one.traits.kinds
            found[identity] = first._replace(traits=first.traits._replace(roles=roles, kinds=kinds))
    return found.values()
