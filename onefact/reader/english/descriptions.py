"""The words before a name, or after "which": "1960 Hitchcock horror film", "French composer"."""

from collections.abc import Iterator

from msgspec.structs import replace

from onefact.linking import Mention, Sentence
from onefact.linking.spans import span_of
from onefact.linking.words import ARTICLES, FUNCTION_WORDS, POSSESSIVE
from onefact.reader.english.chart import Chart, rule
from onefact.reader.english.predicates import Predicate
from onefact.reader.english.syntax import Claim, Claims, Descriptor, Origin, OtherName, Thing
from onefact.reader.english.vocabulary import (
    ASIDES,
    COURTESY_TITLES,
    DEMONYMS,
    KIND_PHRASES,
    LISTS,
    MILD_ASIDES,
    NUMBERS,
    PLACE_ASIDES,
    TITLES,
    is_kind_word,
    is_qualifier,
)
from onefact.reader.english.years import year_at
from onefact.reader.logic.forms import From
from onefact.sources import Candidate, NameKind

_MAX_MODIFIERS = 6
_COUNTRY_SITELINKS = 200
MAX_UNKNOWN_WORDS = 2
DECEASED = Descriptor("late", ("deceased", "person"))


@rule
def description(chart: Chart, start: int) -> Iterator[tuple[int, Claims]]:
    """Every description that starts here, the empty one first."""
    growing: list[tuple[int, Claims]] = [(start, ())]
    for _ in range(_MAX_MODIFIERS + 1):
        if not growing:
            return
        yield from growing
        growing = [
            (end, joined)
            for position, claims in growing
            for end, claim in _modifiers(chart, _after_and(chart, position, claims))
            if (joined := _join(chart, position, claims, claim)) is not None
        ]


@rule
def definite_description(chart: Chart, start: int) -> Iterator[tuple[int, Claims]]:
    """One with "the" or no article. Before "of", "the port" would name a relation."""
    is_definite = chart.words[start] == "the"
    for end, claims in description(chart, start + is_definite):
        if not (is_definite and chart.words[end] == "of"):
            yield end, claims


def _after_and(chart: Chart, position: int, claims: Claims) -> int:
    """The position after an "and" that joins two nouns, as in "poet and author"."""
    if chart.words[position] == "and" and claims and isinstance(claims[-1], Descriptor):
        return position + is_kind_word(chart.words[position + 1])
    return position


def _join(chart: Chart, position: int, claims: Claims, claim: Claim | None) -> Claims | None:
    last = claims[-1] if claims else None
    if claim is None:
        return claims
    if (
        isinstance(claim, Descriptor)
        and isinstance(last, Descriptor)
        and chart.words[position] == claim.words[0]
        and last is not DECEASED
    ):
        words = last.words + claim.words
        if sum(not is_kind_word(word) for word in words) > MAX_UNKNOWN_WORDS:
            return None
        return (*claims[:-1], Descriptor(f"{last.text} {claim.text}", words))
    if isinstance(claim, OtherName) and any(isinstance(one, OtherName) for one in claims):
        return None
    return (*claims, claim)


@rule
def _modifiers(chart: Chart, start: int) -> Iterator[tuple[int, Claim | None]]:
    words, quote = chart.words, chart.sentence.quote
    known_end = _after_aside(chart, start)
    kind = KIND_PHRASES.match(words, start)
    demonym = DEMONYMS.match(words, start)
    if known_end > start:
        yield known_end, None
    elif words[start] in LISTS["departed"]:
        yield start + 1, DECEASED
    elif year := year_at(chart, start):
        known_end = year[0]
        yield chart.skip(known_end, (POSSESSIVE,)), year[1]
    elif demonym and not (kind and kind[0] > demonym[0]):
        known_end = demonym[0]
        yield known_end, Origin(quote(start, known_end), demonym[1])
        yield from _born_in(chart, demonym_place(chart, start))
    elif kind:
        known_end = kind[0]
        yield known_end, Descriptor(quote(start, known_end), tuple(words[start:known_end]))
    elif _may_describe(chart, start):
        known_end = start + is_kind_word(words[start])
        yield start + 1, Descriptor(quote(start, start + 1), (words[start],))
    for mention in chart.mentions_at.get(start, ()):
        yield from _born_in(chart, [(mention.end, Thing(mention))] if mention.is_prominent else [])
        if mention.end > known_end or words[mention.end] == POSSESSIVE:
            yield from _name_as_modifier(chart, mention)


@rule
def demonym_place(chart: Chart, start: int) -> Iterator[tuple[int, Thing]]:
    """The country that a demonym stands for, as if it were named."""
    found = DEMONYMS.match(chart.words, start)
    if found and found[1].is_country and not found[1].wider:
        country = Candidate(found[1].places[0], _COUNTRY_SITELINKS, NameKind.DEMONYM)
        span = span_of(chart.sentence, start, found[0])
        yield found[0], Thing(Mention(start, found[0], span, marked=True, candidates=(country,)))


def _born_in(chart: Chart, places: list[tuple[int, Thing]]) -> Iterator[tuple[int, Claim]]:
    """Reads "Canadian-born" and "Iowa-born"."""
    for end, place in places:
        born = Predicate(chart.phrases).then("born", "in") if chart.words[end] == "born" else None
        if born:
            link = born.link(place, holder_is_left=True, past=True)
            yield end + 1, replace(link, senses=tuple(s for s in link.senses if s.relation.answer == "place"))


def _after_aside(chart: Chart, start: int) -> int:
    words = chart.words
    # In "The Famous Five", the praise is part of the name.
    if (end := COURTESY_TITLES.skip(words, start)) > start or (
        start and any(chart.sentence.capitals[start : start + 1])
    ):
        return end
    if (end := PLACE_ASIDES.skip(words, start)) > start:
        kind = KIND_PHRASES.match(words, end) or KIND_PHRASES.match(words, end + 1)
        return end if kind and kind[1].category == "place" else start
    return max(
        ASIDES.skip(words, start), MILD_ASIDES.skip(words, start) if words[start - 1] == "a" else start
    )


def _may_describe(chart: Chart, position: int) -> bool:
    word, sentence = chart.words[position], chart.sentence
    if word[:1].isdigit() or not chart.is_plain(position) or TITLES.skip(chart.words, position) > position:
        return False
    if word in FUNCTION_WORDS or word in NUMBERS or is_qualifier(word):
        return False
    # The first word has a capital whatever it is, and so may an asked noun: "Jazz musician", "which Pharaoh?"
    is_name = sentence.capitals[position] and 0 < position < chart.size - 1
    return is_kind_word(word) or (not is_name and (chart.knows(word) or could_be_class(sentence, position)))


def could_be_class(sentence: Sentence, position: int) -> bool:
    """Whether a word that the grammar does not know may be matched against the labels of classes.

    It must follow "which" or "a", or lead up to a name, a kind or a relative clause.
    """
    words = sentence.words
    if words[position] in FUNCTION_WORDS or is_qualifier(words[position]):
        return False
    if not sentence.cased:
        return True
    if words[position - 1] in ("who", "whom") or not ARTICLES.isdisjoint(words[position + 1 : position + 2]):
        return False
    for before in (words[i] for i in reversed(range(position)) if not sentence.capitals[i]):
        if before in ("which", "what", "whose", "a", "an"):
            return True
        if before in FUNCTION_WORDS and before not in ("and", POSSESSIVE):
            break
    for after in range(position + 1, len(words)):
        if sentence.capitals[after] or sentence.is_quoted(after) or is_kind_word(words[after]):
            return True
        if words[after] in FUNCTION_WORDS:
            return words[after] in ("who", "that", "which")
    return sentence.capitals[position]


def _name_as_modifier(chart: Chart, mention: Mention) -> Iterator[tuple[int, Claim]]:
    following, text = chart.words[mention.end], mention.span.text
    if mention.demonym_of and following != POSSESSIVE:
        yield mention.end, Origin(text, From(mention.demonym_of))
    elif following == POSSESSIVE:
        yield mention.end + 1, OtherName(Thing(mention))
    elif chart.words[mention.end - 1] != POSSESSIVE and (
        is_kind_word(following) or (mention.marked and mention.candidates)
    ):
        yield mention.end, OtherName(Thing(mention))
