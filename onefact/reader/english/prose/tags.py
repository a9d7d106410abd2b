"""Gives each word of a sentence its part of speech, as far as endings, neighbours and short lists show it."""

from enum import Enum, auto

from onefact.linking.words import ARTICLES, AUXILIARIES, FUNCTION_WORDS, POSSESSIVE, PREPOSITIONS
from onefact.reader.english.chart import Chart
from onefact.reader.english.prose.words import ADVERBS, CATENATIVES, WORDS
from onefact.reader.english.vocabulary import DEMONYMS, is_kind_word
from onefact.reader.logic.scenes import Phrase, Scene
from onefact.relations import is_gerund, is_past, stem


class Tag(Enum):
    NAME = auto()
    NOUN = auto()
    """Also whatever describes one: an adjective, a demonym, or the name in "Silk Road city"."""
    ARTICLE = auto()
    PRONOUN = auto()
    VERB = auto()
    HELPER = auto()
    ADVERB = auto()
    PREPOSITION = auto()
    AND = auto()
    OPENER = auto()
    """It begins another clause: "when", "but"."""
    RELATIVE = auto()
    OTHER = auto()


_CLOSED = {
    word: tag
    for tag, words in (
        (Tag.OTHER, FUNCTION_WORDS | WORDS["after_descriptions"] | WORDS["onward"]),
        (Tag.PRONOUN, WORDS["pronouns"]),
        (Tag.ARTICLE, ARTICLES | {"this"}),
        (Tag.HELPER, AUXILIARIES | WORDS["linking_verbs"]),
        (Tag.ADVERB, ADVERBS - {"first"}),
        (Tag.PREPOSITION, PREPOSITIONS | WORDS["prepositions"]),
        (Tag.AND, {"and"}),
        (Tag.OPENER, WORDS["subordinators"] | WORDS["breaks"]),
        (Tag.RELATIVE, WORDS["relatives"]),
    )
    for word in words
}
_COMMON_VERBS = frozenset(map(stem, WORDS["common"]))
_LOOKAHEAD = 4
_KNOWN = 10


def is_participle(word: str) -> bool:
    return is_past(word) or word in WORDS["irregular"]


def tagged(chart: Chart, scene: Scene) -> list[Tag]:
    """Like the chart's words, the list runs on a little past the end."""
    tags = [_by_itself(chart, position) for position in range(chart.size)] + [Tag.OTHER] * _LOOKAHEAD
    for name in scene.names.values():
        if not _is_ordinary_opening(chart, name, tags) or (name.start == 0 and scene.refer(0, ())):
            tags[name.start : name.end] = [Tag.NAME] * (name.end - name.start)
    for position in range(chart.size):
        if (end := CATENATIVES.skip(chart.words, position)) > position:
            tags[position:end] = [Tag.ADVERB] * (end - position)
            tags[end] = Tag.VERB if chart.words[end - 1] == "to" else tags[end]
        elif _is_modifier(chart, position, tags):
            tags[position] = Tag.NOUN
    for name in reversed(list(scene.names.values())):
        if tags[name.start] is Tag.NAME and _describes(chart, name, tags):
            tags[name.start : name.end] = [Tag.NOUN] * (name.end - name.start)
            tags[name.start] = Tag.ARTICLE if chart.words[name.start] in ARTICLES else Tag.NOUN
    return tags


def _by_itself(chart: Chart, position: int) -> Tag:
    word = chart.words[position]
    if not chart.is_plain(position):
        return Tag.OTHER
    if position and chart.sentence.capitals[position]:
        return Tag.NOUN
    is_present = word.endswith("s") and stem(word) in _COMMON_VERBS
    is_verb = (
        is_participle(word)
        or is_present
        or (is_gerund(word) and len(word) > 4 and not word.endswith("thing"))
    )
    is_adverb = is_past(chart.words[position + 1]) if word == "first" else word.endswith("ly")
    is_adverb &= word not in WORDS["not_adverbs"]
    return _CLOSED.get(word) or (Tag.VERB if is_verb else Tag.ADVERB if is_adverb else Tag.NOUN)


def _is_ordinary_opening(chart: Chart, name: Phrase, tags: list[Tag]) -> bool:
    """Whether the first word has a capital only for being first: "Born in", "Critics agree"."""
    if name.end > 1 or chart.sentence.is_quoted(0):
        return False
    is_subject = tags[1] in (Tag.HELPER, Tag.VERB, Tag.OTHER) and chart.gap(1).strip() in ("", "(")
    if any(one.sitelinks > _KNOWN for one in name.first.candidates[:1]):
        is_general = chart.words[0] in WORDS["generalities"] or chart.words[1] == "of"
        return is_general or (tags[0] is not Tag.NOUN and not (tags[0] is Tag.VERB and is_subject))
    return (
        chart.words[0] in WORDS["generalities"]
        or tags[0] is not Tag.NOUN
        or not (is_subject or "(" in chart.gap(1))
    )


def _is_modifier(chart: Chart, position: int, tags: list[Tag]) -> bool:
    """Whether a verb or an adverb stands inside a noun phrase: "a walled city", "his works"."""
    if tags[position] not in (Tag.VERB, Tag.ADVERB) or not position or "," in chart.gap(position):
        return False
    before, word_before = tags[position - 1], chart.words[position - 1]
    is_hyphened = "-" in chart.gap(position) and word_before != "co"
    is_subject = before is Tag.NOUN and chart.words[position + 1] == "includes"
    if before is Tag.ARTICLE or word_before == POSSESSIVE or is_hyphened or is_subject:
        return True
    # After a demonym or an adjective it describes what follows: "a Polish and naturalised French chemist".
    follows_demonym = DEMONYMS.match(chart.words, position - 1 - (word_before == "and"))
    follows_adjective = before is Tag.NOUN and not is_kind_word(word_before)
    after = chart.words[position + 1]
    precedes_noun = DEMONYMS.match(chart.words, position + 1) or (
        tags[position + 1] is Tag.NOUN and after.isalpha()
    )
    return bool((follows_demonym or follows_adjective) and precedes_noun) and not chart.words[
        position
    ].endswith("s")


def _describes(chart: Chart, name: Phrase, tags: list[Tag]) -> bool:
    """Whether a name only describes a noun that follows it."""
    demonym = DEMONYMS.match(chart.words, name.start + (chart.words[name.start] == "the"))
    is_joined = chart.gap(name.end).strip() in ("", "-") and name.end < chart.size
    if demonym and demonym[0] == name.end and chart.words[name.end] == "and":
        return tags[name.end + 1] is Tag.NOUN and tags[name.start - 1] in (Tag.ARTICLE, Tag.NOUN)
    is_inside = (
        name.start > 0
        and tags[name.start - 1] in (Tag.ARTICLE, Tag.NOUN)
        and "," not in chart.gap(name.start)
    )
    is_titled = chart.sentence.is_quoted(name.start)
    return (
        is_joined
        and tags[name.end] is Tag.NOUN
        and not is_titled
        and bool(demonym or is_inside or chart.words[name.start] == "the")
    )
