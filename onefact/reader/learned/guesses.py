"""Guesses what a question asks about each of its names."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby, permutations
from typing import NamedTuple

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from onefact.linking import Mention, Sentence
from onefact.linking.words import ARTICLES, AUXILIARIES, FUNCTION_WORDS, QUESTION_WORDS
from onefact.reader.learned.encoder import NAME, OFFERED, SUBJECT, Encoder, load_encoder
from onefact.reader.learned.model import Intent, Model, load_model
from onefact.relations import stem
from onefact.support.data import data_beside

_WORDS = data_beside(__file__, "words.toml")
STOPS, JOINERS = frozenset(_WORDS["stops"].split()), frozenset(_WORDS["joiners"].split())
_IDIOM, _UNANSWERABLE = re.compile(_WORDS["idioms"]), re.compile(_WORDS["unanswerable"])
_MAX_WORDS, _MAX_POLAR_WORDS, _MAX_NAMES, _MAX_INTENTS = 32, 14, 3, 3
_SHORTEST_TYPO, _LEAST_SHARE = 4, 0.04


class Guess(NamedTuple):
    intent: Intent
    subject: range
    offered: range
    """The words of the answer that a yes/no question offers; otherwise empty."""
    chance: float
    share: float
    """Its chance, if any intent at all is meant."""


class Guesser:
    def __init__(self, model: Model, encoder: Encoder, least_chance: float = 0.005) -> None:
        self.model, self._encoder, self._least_chance = model, encoder, least_chance
        self._known = frozenset(map(stem, model.lexicon.spellings))
        self._stopping = STOPS.difference(model.lexicon.spellings)
        self.risk: Callable[[str], float] = lru_cache(1 << 12)(self._risk)
        self._respelt = lru_cache(1 << 12)(self._respell)

    def words(self, sentence: Sentence) -> list[str]:
        """The sentence's words with their slips mended, and with those of an idiom blank."""
        text = _IDIOM.sub(lambda idiom: " " * idiom[0].count(" "), " ".join(sentence.words))
        pairs = zip(text.split(" "), sentence.capitals, strict=True)
        return [word if is_capital else self._respelt(word) for word, is_capital in pairs]

    def is_known(self, word: str) -> bool:
        return not word or word in FUNCTION_WORDS or stem(word) in self._known

    def is_hopeless(self, sentence: Sentence) -> bool:
        """Whether the words alone rule every guess out, before any name is looked up."""
        if len(sentence.words) > _MAX_WORDS or sentence.is_negated:
            return True
        if _UNANSWERABLE.search(" ".join(sentence.words)):
            return True
        plain = (word for at, word in enumerate(self.words(sentence)) if not is_marked(sentence, at))
        return sentence.cased and not self._stopping.isdisjoint(plain)

    def names(self, sentence: Sentence, mentions: Sequence[Mention]) -> list[Mention]:
        """The likeliest names: whole ones, and not the everyday words or numbers that name something too."""
        words = self.words(sentence)

        def is_wording(positions: Iterable[int]) -> bool:
            return all(self.is_known(words[at]) and not is_marked(sentence, at) for at in positions)

        def hides(whole: Mention, part: Mention) -> bool:
            """The Hague hides Hague, but "the Seine river" does not hide the Seine."""
            more = [at for at in span(whole) if at not in span(part) and words[at] not in ARTICLES]
            return (
                whole.covers(part)
                and (whole.is_prominent or whole.marked)
                and not (more and is_wording(more))
            )

        linked = [one for one in mentions if one.candidates and not one.demonym_of[: sentence.cased]]
        named = [one for one in linked if not is_wording(span(one))] or [
            one for one in linked if len(span(one)) > 1
        ]
        names = [one for one in named if not any(hides(whole, one) for whole in named)]
        names = [one for one in names if not one.span.key.isdigit()] or names
        names.sort(
            key=lambda one: (
                not sentence.is_quoted(one.start),
                not one.marked,
                not one.plain,
                -len(span(one)),
            )
        )
        return names[:_MAX_NAMES]

    def guesses(self, sentence: Sentence, subjects: Sequence[range]) -> Iterator[Guess]:
        words, intents = self.words(sentence), self.model.lexicon.intents
        for subject, offered in _slots(words, subjects):
            vector = self._encoder.embed(masked(sentence, words, subject, offered))
            *chances, none = self.model.intent(vector).tolist()
            fitting = [at for at, one in enumerate(intents) if one.is_polar == bool(offered)]
            for at in sorted(fitting, key=lambda at: -chances[at])[:_MAX_INTENTS]:
                share = chances[at] / max(1 - none, chances[at], self._least_chance)
                if chances[at] >= self._least_chance and share >= _LEAST_SHARE:
                    yield Guess(intents[at], subject, offered, chances[at], share)

    def _risk(self, word: str) -> float:
        taught = self.model.lexicon.risks.get(word)
        return float(self.model.risk(self._encoder.embed_word(word))[1]) if taught is None else taught

    def _respell(self, word: str) -> str:
        is_sound = len(word) < _SHORTEST_TYPO or self.is_known(word) or self._encoder.is_word(word)
        spellings = () if is_sound else self.model.lexicon.spellings
        near = extractOne(word, spellings, scorer=OSA.distance, score_cutoff=1)
        return near[0] if near else word


def load_guesser() -> Guesser:
    return _guesser_with(load_encoder())


@cache
def _guesser_with(encoder: Encoder) -> Guesser:
    return Guesser(load_model(), encoder)


def span(mention: Mention) -> range:
    return range(mention.start, mention.end)


def is_marked(sentence: Sentence, position: int) -> bool:
    """Whether a capital or quotation marks show the word to be part of a name."""
    is_capital = sentence.cased and sentence.capitals[position]
    return (is_capital and position > 0) or sentence.is_quoted(position)


def _slots(words: Sequence[str], subjects: Sequence[range]) -> list[tuple[range, range]]:
    """Each subject alone; and, if no word asks for a value, with each other one as the answer on offer."""
    is_polar = words[0] in AUXILIARIES or QUESTION_WORDS.isdisjoint(words)
    pairs = permutations(subjects if is_polar and len(words) <= _MAX_POLAR_WORDS else (), 2)
    # "Who is the mother of X" asks nothing about the mother.
    asked = [
        one for one in subjects if not FUNCTION_WORDS.issuperset([*words[: one.start], *words[one.stop :]])
    ]
    alone = asked or sorted(subjects, key=len)[:1]
    return [*((one, range(0)) for one in alone), *(pair for pair in pairs if {*pair[0]}.isdisjoint(pair[1]))]


def masked(sentence: Sentence, words: Sequence[str], subject: range, offered: range = range(0)) -> str:
    """The words with each name as one letter, so that only the wording counts."""
    masks = dict.fromkeys(subject, SUBJECT) | dict.fromkeys(offered, OFFERED)
    shown = (masks.get(at, NAME if is_marked(sentence, at) else word) for at, word in enumerate(words))
    return " ".join(word for word, _ in groupby(filter(None, shown)))
