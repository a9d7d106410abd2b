"""Words of a question, with the items that they may name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from onefact.linking.ids import is_bracketed_id
from onefact.linking.sentence import Sentence
from onefact.linking.spans import MAX_NAME_WORDS, NameLookup, span_of
from onefact.linking.words import ARTICLES, AUXILIARIES, DEFINITE, FUNCTION_WORDS
from onefact.model import Correction, ItemId
from onefact.sources import Candidate, NameKind, Namesakes, Span
from onefact.sources.protocol import OBSCURE_SITELINKS

_LANGUAGE_SITELINKS = 100


class Salience(NamedTuple):
    """Of two referents, the lesser is the more salient."""

    age: int
    """How many sentences or turns ago it was spoken of."""
    was_given: bool
    """A question named it, and it was not the answer."""


@dataclass(slots=True, eq=False)
class Mention:
    """With no candidates, a name that could not be linked."""

    start: int
    end: int
    span: Span
    marked: bool
    candidates: tuple[Candidate, ...] = ()
    """Most prominent first."""
    complete: bool = True
    demonym_of: tuple[ItemId, ...] = ()
    correction: Correction | None = None
    respelt: bool = False
    """The correction is of a kind that could also turn one real name into another."""
    suggestions: tuple[str, ...] = ()
    plain: bool = True
    """A whole quotation or run of capitals, or any name in a question that uses no capitals."""
    symbol: str = ""
    salience: Salience | None = None
    """Set where the candidates come from the context, and not from the index of names."""

    def add(self, namesakes: Namesakes) -> None:
        named = tuple([one for one in namesakes.candidates if one.kind is not NameKind.DEMONYM])
        if len(named) < len(namesakes.candidates):
            self.demonym_of += tuple(one.item for one in namesakes.candidates if one not in named)
            # "egyptian" is first of all a demonym, and only with its capital a film.
            # "french" is a language too.
            if not self.marked and namesakes.candidates[0] not in named:
                named = tuple(one for one in named if one.sitelinks >= _LANGUAGE_SITELINKS)
        if self.candidates:
            # Of one item's entries the last stands, and that is the one nearest to its own name.
            merged = {one.item: one for one in sorted((*self.candidates, *named), reverse=True)}
            named = tuple(sorted(merged.values(), key=lambda one: (-one.sitelinks, int(one.item[1:]))))
        self.candidates = named
        self.complete &= namesakes.complete

    @property
    def is_prominent(self) -> bool:
        return bool(self.candidates) and self.candidates[0].sitelinks > OBSCURE_SITELINKS

    def covers(self, other: "Mention") -> bool:
        return self is not other and self.start <= other.start and other.end <= self.end


def link(
    sentence: Sentence, lookups: Sequence[NameLookup], names: Mapping[Span, Namesakes], *, crowded: bool
) -> list[Mention]:
    """Every name in the question, overlapping ones and unlinked ones included."""
    mentions: dict[tuple[int, int], Mention] = {}
    for start, end, span, marked, whole in lookups:
        namesakes = names.get(span)
        if not namesakes or not is_name(namesakes, marked=marked, crowded=crowded):
            continue
        if (start, end) not in mentions:
            mentions[start, end] = Mention(
                start,
                end,
                span_of(sentence, start, end),
                marked,
                plain=_is_set_off(sentence, start, end) or whole,
                symbol=_symbol(sentence, start, end),
            )
        # A dropped article is supplied only for want of a better name: "Batman" is not "The Batman".
        if not mentions[start, end].is_prominent:
            mentions[start, end].add(namesakes)
    _pool_articles(sentence, mentions)
    if "(" in sentence.text:
        mentions |= _names_with_ids(sentence, mentions)
    known = {start for (start, _), mention in mentions.items() if mention.is_prominent}
    for start, end, span, _, whole in lookups:
        if whole and (start, end) not in mentions and not _is_list(sentence, start, end, known):
            mentions[start, end] = Mention(start, end, span, marked=True)
    if not sentence.cased:
        for start, end in _possible_misspellings(sentence):
            mentions.setdefault(
                (start, end), Mention(start, end, span_of(sentence, start, end), marked=False)
            )
    wholes = [m for m in mentions.values() if m.marked and m.is_prominent and _is_one_run(sentence, m)]
    return [m for m in mentions.values() if not any(whole.covers(m) for whole in wholes)]


def _is_list(sentence: Sentence, start: int, end: int, known: set[int]) -> bool:
    """Whether the words are well-known names with commas between them, and so no one unknown name."""
    members = [at for at in range(start + 1, end) if "," in sentence.gap(at)]
    is_listed = all({at, at + 1} & known for at in (start, *members))
    return bool(members) and is_listed and not sentence.is_quoted(start)


def is_name(namesakes: Namesakes, *, marked: bool, crowded: bool) -> bool:
    """Where nearly any phrase names something, words must be marked as a name, or name a prominent thing."""
    if not namesakes.candidates:
        return False
    return marked or not crowded or namesakes.candidates[0].sitelinks > OBSCURE_SITELINKS


def _is_set_off(sentence: Sentence, start: int, end: int) -> bool:
    """Whether the question gives no sign that the name is longer or shorter than these words."""
    if not sentence.cased:
        return True
    capitals = [False, *sentence.capitals, False]
    first = start + (sentence.words[start] in ARTICLES and end - start > 1)
    ends_marked = capitals[first + 1] and (capitals[end] or sentence.words[end - 1][:1].isdigit())
    return (
        ends_marked
        and not (start > 1 and capitals[start] and sentence.words[start - 1] not in ARTICLES)
        and not capitals[end + 1]
    )


def _symbol(sentence: Sentence, start: int, end: int) -> str:
    """An asterisk that ends a name, as in A*, and is not one of a pair that emphasises it."""
    return (
        "*"
        if "*" in sentence.text
        and sentence.gap(end).startswith("*")
        and "*" not in sentence.text[: sentence.bounds[start][0]]
        else ""
    )


def _is_one_run(sentence: Sentence, mention: Mention) -> bool:
    """Whether the mention is one unbroken run of capitals, such as "Salvador Dali", which hides its parts."""
    inner = range(mention.start, mention.end)
    plain = all(sentence.capitals[i] and sentence.words[i] not in FUNCTION_WORDS for i in inner)
    return plain and len(inner) > 1 and all("," not in sentence.gap(i) for i in inner[1:])


def _pool_articles(sentence: Sentence, mentions: Mapping[tuple[int, int], Mention]) -> None:
    """Let a name with an uncapitalised article also mean the bare name: "the Danube" is the river too."""
    for (start, end), mention in mentions.items():
        bare = mentions.get((start + 1, end)) if sentence.words[start] == DEFINITE else None
        titled = mention.is_prominent and ((start and sentence.capitals[start]) or sentence.is_quoted(start))
        if bare and not titled:
            mention.add(Namesakes(bare.candidates, bare.complete))


def _names_with_ids(
    sentence: Sentence, mentions: Mapping[tuple[int, int], Mention]
) -> dict[tuple[int, int], Mention]:
    """Let "Georgia (Q230)" mean that item, if it bears the name. A model may have made the id up."""
    found = {}
    for (start, end), name in mentions.items():
        by_id = mentions.get((end, end + 1))
        if not by_id or not is_bracketed_id(sentence.text, sentence.bounds[end - 1][1]):
            continue
        if any(one.item == by_id.span.text for one in name.candidates):
            found[start, end + 1] = replace(by_id, start=start, plain=True)
    return found


def _possible_misspellings(sentence: Sentence) -> list[tuple[int, int]]:
    """Without capitals to show where a name lies, it may be all that ends the question."""
    words, size = sentence.words, len(sentence.words)
    last_verb = max((position for position, word in enumerate(words) if word in AUXILIARIES), default=0)
    return [
        (start, size)
        for start in range(max(2, last_verb + 1, size - MAX_NAME_WORDS), size)
        if not FUNCTION_WORDS.issuperset(words[start : start + 2])
        and not sentence.cuts_quotation(start, size)
    ]
