"""Decides whether an answer states one of the golds."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from onefact.harness.scoring.attempt import Attempt
from onefact.harness.scoring.equivalent_v1 import dates, spelling, stance
from onefact.harness.scoring.equivalent_v1.tokens import FUNCTION_WORDS, MONTHS, WORDS, Token, tokenise

_TITLES, _KINDS, _QUALIFIERS = (frozenset(WORDS[name]) for name in ("titles", "kinds", "qualifiers"))
_ASIDE = re.compile(r"\([^()]*\)")
_CATEGORY = re.compile(r"(?<=\S )\([a-z ]*\)")
_SHARE_OF_NAME, _SHARE_OF_PHRASE = 0.5, 0.25
_SHORT = 4
"""The most words in a name, in a quantity with its unit, or in a bare answer."""


def equivalent_v1(attempt: Attempt) -> bool:
    """Right if the answer states a gold, in any wording, without denying it or offering a rival beside it."""
    return (
        is_verbatim(attempt.answer, attempt.golds)
        or GoldFinder(attempt.question, attempt.golds, attempt.answer).is_found()
    )


def is_verbatim(answer: str, golds: Sequence[str]) -> bool:
    """Whether the answer is a gold, but for case, spacing, articles and the spelling of numbers."""
    if answer.strip() and answer in golds:
        return True
    if not tokenise(answer):
        return bool(answer.strip()) and answer.strip() in map(str.strip, golds)
    return spelling.squeezed(answer) in map(spelling.squeezed, golds)


@dataclass(frozen=True, slots=True)
class Gold:
    tokens: Sequence[Token]
    content: Sequence[Token]
    words: frozenset[str]
    has_number: bool

    @property
    def is_name(self) -> bool:
        return all(token.is_capitalised for token in self.content)


@lru_cache(maxsize=4096)
def _forms(gold: str) -> list[Gold]:
    """The "(film)" of "Annie (film)" is no answer, and any other aside may be left out."""
    texts = dict.fromkeys(aside.sub(" ", gold) for aside in (_CATEGORY, _ASIDE)) if "(" in gold else [gold]
    return [_gold(tokens) for tokens in map(tokenise, texts) if tokens]


def _gold(tokens: Sequence[Token]) -> Gold:
    content = [t for t in tokens if t.text not in FUNCTION_WORDS or (t.text in MONTHS and t.is_capitalised)]
    content = [token for token in content if token.text not in _TITLES] or content or list(tokens)
    return Gold(tokens, content, frozenset(t.text for t in content), any(t.is_number for t in content))


class GoldFinder:
    """The golds of a question, set against one answer."""

    def __init__(self, question: str, golds: Sequence[str], answer: str) -> None:
        self._golds = [form for gold in golds for form in _forms(gold)]
        self._question, self._answer = tokenise(question), tokenise(answer)
        self._letters = "".join([token.text[0] for token in self._answer])
        self.asked = frozenset(token.text for token in self._question)
        self._asks_person = not self.asked.isdisjoint(WORDS["asking_person"])
        content = (token for token in self._answer if token.text not in FUNCTION_WORDS)
        self._is_bare = not any(islice(content, _SHORT, None))

    def is_found(self) -> bool:
        golds = [gold.tokens for gold in self._golds]
        return bool(self._answer) and self.is_stated(
            stance.committed(self._answer, golds, self._question, self.is_stated, self.hedges)
        )

    def hedges(self, tokens: Sequence[Token], asked: Collection[str]) -> Iterator[list[range]]:
        return stance.hedges(tokens, asked)

    def is_stated(self, visible: set[int]) -> bool:
        """Whether the answer's words at these positions state a gold."""
        return any(self._states(gold, visible) for gold in self._golds)

    def _states(self, gold: Gold, visible: set[int]) -> bool:
        answer, unasked = self._answer, (at for at in visible if self._answer[at].text not in self.asked)
        if gold.has_number:
            asks_year, asks_day = (not self.asked.isdisjoint(WORDS[f"asking_{n}"]) for n in ("year", "day"))
            if dates.has_period(answer, unasked, gold.content, whole=asks_year or asks_day):
                return True
            if dates.is_date(gold.content):
                return dates.has_date(answer, visible, gold.content, whole=asks_day)
        # Any answer may repeat the question, so its words are no evidence.
        needed = [token for token in gold.content if not self._is_asked(token)] or gold.content
        found = {token: self._mentions(token, gold, visible) for token in needed}
        if all(found.values()):
            return not self._only_echoes(gold) and not self._is_in_longer_name(gold, found)
        return (
            spelling.has_respaced(answer, visible, gold.tokens, self._letters)
            or spelling.has_acronym(answer, visible, gold.content, self.asked)
            or (
                self._is_enough(gold, found)
                and not (self._is_thin(gold, found) or self._has_rival_word(gold, found))
            )
        )

    def _is_asked(self, token: Token) -> bool:
        return not self.asked.isdisjoint((token.text, f"{token.text}s", token.text.removesuffix("s")))

    def _mentions(self, word: Token, gold: Gold, visible: set[int]) -> list[int]:
        def matches(token: Token) -> bool:
            # A name of one word has no second word to vouch for a loose match.
            is_name = (
                len(gold.content) == 1 and token.is_capitalised and (word.is_capitalised or self._is_bare)
            )
            return (spelling.same_name if is_name else spelling.same_word)(word.text, token.text)

        near = (letter.start() for letter in spelling.first_letters(word.text).finditer(self._letters))
        return [at for at in near if at in visible and matches(self._answer[at])]

    def _only_echoes(self, gold: Gold) -> bool:
        """Whether a sentence has this gold only because the question does, while other golds say more."""
        if self._is_bare or "or" in self.asked or not gold.words <= self.asked:
            return False
        return any(not other.words <= self.asked for other in self._golds)

    def _is_enough(self, gold: Gold, found: Mapping[Token, Sequence[int]]) -> bool:
        """Whether the words that were found can stand for the whole gold."""
        present = {token.text for token, mentions in found.items() if mentions}
        missing = [token for token, mentions in found.items() if not mentions]
        if present <= _KINDS | _QUALIFIERS or self._is_about_another_gold(gold, present):
            return False
        if any(token.is_number for token in missing) and len(found) <= _SHORT:
            # One end of a range of years will do, if no other number is given.
            said = {token.text for token in self._answer if token.is_number} - self.asked
            return bool(said) and said <= present and all(len(number) == 4 for number in said)
        first, last = gold.content[0], gold.content[-1]
        if first.text in _QUALIFIERS and first in missing and len(gold.content) == 2:
            return False
        if not gold.is_name:
            return len(present) >= _SHARE_OF_PHRASE * len(found)
        cased = self._is_bare or not any(token.is_capitalised for token in self._answer)
        if not (cased or any(self._answer[at].is_capitalised for places in found.values() for at in places)):
            return False
        if self._is_bare and len(gold.content) <= _SHORT:
            # "Spain" is not "Madrid, Spain", nor "George" "George Washington".
            if any(token.gap == "," for token in gold.content):
                return first not in missing
            if last in missing and last.text not in _KINDS and len(present) == 1:
                return False
        is_surname = self._asks_person and last.text in present and len(gold.content) <= _SHORT
        return is_surname or len(present) >= _SHARE_OF_NAME * len(found)

    def _is_thin(self, gold: Gold, found: Mapping[Token, Sequence[int]]) -> bool:
        """Whether a bare answer shares with the gold only what another answer could."""
        present = [token for token, mentions in found.items() if mentions]
        if not self._is_bare:
            return False
        # "Spain" is not "Capital of Spain".
        texts = [token.text for token in gold.tokens]
        before_of = gold.tokens[: texts.index("of")] if "of" in texts else ()
        head = [token for token in before_of if token in found and token.text not in _KINDS]
        if head and set(head).isdisjoint(present):
            return True
        if len(present) > 1:
            return False
        word, said = present[0], self._answer[found[present[0]][0]]
        if word.is_number:
            return not gold.content[0].is_number
        return said.is_capitalised and not spelling.same_name(word.text, said.text)

    def _is_about_another_gold(self, gold: Gold, present: set[str]) -> bool:
        """Beside the gold "Kansas", the alias "Economy of Kansas" must not let "economy" pass."""
        return any(
            other.words < gold.words and other.words.isdisjoint(present) and not other.words <= self.asked
            for other in self._golds
        )

    def _is_in_longer_name(self, gold: Gold, found: Mapping[Token, Sequence[int]]) -> bool:
        """Whether the gold comes only as a part of another name: "West Virginia", "Wyoming Senate"."""
        first, last = (found.get(gold.content[end], ()) for end in (0, -1))
        return (bool(first) and all(map(self._is_extended_before, first))) or (
            bool(last) and all(map(self._is_extended_after, last))
        )

    def _is_extended_before(self, at: int) -> bool:
        answer = self._answer
        if at == 0 or not answer[at].is_capitalised or answer[at].gap not in ("", "-"):
            return False
        if answer[at - 1].text == "of" and at > 1 and self._is_bare and not self._asks_person:
            return self._is_stranger(answer[at - 2])
        return answer[at - 1].text in _QUALIFIERS and self._is_stranger(answer[at - 1])

    def _is_extended_after(self, at: int) -> bool:
        # A forename may be followed by its surname.
        if not self._is_bare or self._asks_person or at + 1 == len(self._answer):
            return False
        token, following = self._answer[at : at + 2]
        return token.is_capitalised and not following.gap and self._is_stranger(following)

    def _has_rival_word(self, gold: Gold, found: Mapping[Token, Sequence[int]]) -> bool:
        """Whether another word stands for a missing one: "John Shakespeare" for "William Shakespeare"."""
        return any(
            mentions and all(any(self._rivals(gold, found, word, at)) for at in mentions)
            for word, mentions in found.items()
        )

    def _rivals(
        self, gold: Gold, found: Mapping[Token, Sequence[int]], word: Token, at: int
    ) -> Iterator[bool]:
        answer, place = self._answer, gold.content.index(word)
        for step in (-1, 1):
            if not (0 <= place + step < len(gold.content) and 0 <= at + step < len(answer)):
                continue
            neighbour, joined = answer[at + step], not answer[max(at, at + step)].gap
            # "Dave Madden" may well be "David Joseph Madden".
            is_short_form = any(
                neighbour.text[0] == t.text[0]
                for t in (gold.content[:place] if step < 0 else gold.content[place + 1 : -1])
            )
            if joined and not found.get(gold.content[place + step], True) and not is_short_form:
                if self._is_bare:
                    yield self._is_stranger(neighbour, any_case=len(gold.content) == 2)
                else:
                    yield answer[at].is_capitalised and self._is_stranger(neighbour)

    def _is_stranger(self, token: Token, *, any_case: bool = False) -> bool:
        """Whether this is a word of a name, and neither the question nor a gold has it."""
        if not (token.is_capitalised or any_case) or token.text in FUNCTION_WORDS | _TITLES | _KINDS:
            return False
        known = self.asked.union(word.text for gold in self._golds for word in gold.tokens)
        return not any(spelling.same_word(token.text, word) for word in known)
