"""Looks for a gold as `equivalent_v1` does, but reads figures, dates and names more closely."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from decimal import Decimal

from onefact.harness.scoring.equivalent_v1 import dates, spelling
from onefact.harness.scoring.equivalent_v1.matching import Gold, GoldFinder
from onefact.harness.scoring.equivalent_v1.tokens import FUNCTION_WORDS, MONTHS, WORDS, Token
from onefact.harness.scoring.equivalent_v2 import figures
from onefact.harness.scoring.equivalent_v2.hedges import hedges
from onefact.harness.scoring.equivalent_v2.wording import LISTS, WORDING

_COMMON = (*LISTS["forenames"], *WORDS["qualifiers"])
_PLURAL = re.compile(r"\w{3,}[^isu]s")
_NICKNAMES = {name: line for line in WORDING["nicknames"].split() for name in line.split("|")}
_FEW_GOLDS = 10
_LONGEST_PAIR = 3
"""Two figures and a unit."""


class CloserFinder(GoldFinder):
    def hedges(self, tokens: Sequence[Token], asked: Collection[str]) -> Iterator[list[range]]:
        """A question that opens with a plural, as in "African countries that...", asks for a list."""
        opening = [token.text for token in self._question[:3]]
        asks_several = opening[:1] != ["who"] and any(map(_PLURAL.fullmatch, opening))
        return hedges(tokens, {*asked, *WORDS["asking_several"]} if asks_several else asked)

    def _is_enough(self, gold: Gold, found: Mapping[Token, Sequence[int]]) -> bool:
        """An uncommon first name is enough alone: "Judas" for "Judas Iscariot"."""
        # A long list of aliases has every short name already, and much else: "Capital of Italy" for Rome.
        if self._is_bare and len(self._golds) > _FEW_GOLDS and gold is not self._golds[0]:
            return False
        said = [token.text for token in self._answer[:2]]
        is_forename = self._asks_person and gold.is_name and said == [gold.content[0].text]
        return (is_forename and said[0] not in _COMMON) or super()._is_enough(gold, found)

    def is_stated(self, visible: set[int]) -> bool:
        return super().is_stated(visible) and not (self._is_bare and self._is_another_thing())

    def _is_another_thing(self) -> bool:
        """Whether a bare answer is told apart from one gold, although another may let it pass."""
        said = [token for token in self._answer if token.text not in FUNCTION_WORDS]
        words, asks_city = {token.text for token in said}, not self.asked.isdisjoint(("city", "capital"))
        # "Mexico" is not the city, nor "Mexico City" the country.
        if any(words ^ gold.words == {"city"} for gold in self._golds):
            return asks_city if "city" not in words else "country" in self.asked and not asks_city
        if len(said) != 2 or len(self._answer) > 3 or said[1].gap or not said[0].is_capitalised:
            return False
        first, last = said
        if not last.is_capitalised:  # "Cuban peso" is not "Cuba"
            return "country" in self.asked and self._is_stranger(last, any_case=True)
        names = [gold.content for gold in self._golds if gold.is_name and len(gold.content) == 2]
        return self._is_stranger(first) and any(
            surname.text == last.text and not _may_be(first.text, forename.text)
            for forename, surname in names
        )

    def _states(self, gold: Gold, visible: set[int]) -> bool:
        if gold.has_number and dates.is_date(gold.content):
            visible = {at for at in visible if not self._is_asked_year(at)}
        elif gold.has_number and len(gold.content) <= _LONGEST_PAIR:
            for pair in figures.pairs_in(gold.tokens, range(len(gold.tokens))):
                if (verdict := self._states_pair(gold, *pair, visible)) is not None:
                    return verdict
        return super()._states(gold, visible)

    def _is_asked_year(self, at: int) -> bool:
        """The "2017" of "the 2017 season" dates nothing."""
        token, before = self._answer[at], self._answer[max(at - 2, 0) : at]
        return token.is_number and token.text in self.asked and not any(t.text in MONTHS for t in before)

    def _states_pair(self, gold: Gold, first: Decimal, second: Decimal, visible: set[int]) -> bool | None:
        """A ratio or score must come in its order, and a range holds a bare figure. None leaves it open."""
        said = figures.pairs_in(self._answer, visible)
        if "ratio" in self.asked:
            return any(one * second == other * first != 0 for one, other in said)
        if first >= second or (second, first) in said or any(token.gap == ":" for token in gold.tokens):
            return (first, second) in said
        values = [figures.value_at(self._answer, at) for at in visible if self._answer[at].is_number]
        # "2-3" may be a score.
        is_range = any(not token.is_number for token in gold.tokens[1:]) or first >= 1000
        has_unit = all(self._mentions(token, gold, visible) for token in gold.content if not token.is_number)
        if self._is_bare and is_range and has_unit and len(values) == 1 and values[0] is not None:
            return first <= values[0] <= second
        return None

    def _mentions(self, word: Token, gold: Gold, visible: set[int]) -> list[int]:
        found, answer = super()._mentions(word, gold, visible), self._answer
        if found and gold.is_name and len(gold.content) > 1 and not self._is_bare:
            # "Colonial" is no mention of "Colon Street".
            return [
                at
                for at in found
                if answer[at].is_capitalised or spelling.same_name(word.text, answer[at].text)
            ]
        if found or not (word.is_number or self._is_bare or word.text in _NICKNAMES):
            return found
        return [at for at in sorted(visible) if self._is_other_form(word, gold, at)]

    def _is_other_form(self, word: Token, gold: Gold, at: int) -> bool:
        said = self._answer[at]
        if word.is_number:
            return said.is_number and figures.is_same_figure(
                gold.tokens, gold.tokens.index(word), self._answer, at
            )
        if word.text in _NICKNAMES:
            return len(gold.content) > 1 and _NICKNAMES.get(said.text) == _NICKNAMES[word.text]
        return any(word.text == said.text + end or said.text == word.text + end for end in LISTS["endings"])

    def _only_echoes(self, gold: Gold) -> bool:
        """A sentence that has the gold more often than the question does says it on its own account."""
        if not super()._only_echoes(gold):
            return False
        asked, said = (Counter(token.text for token in text) for text in (self._question, self._answer))
        return not all(said[word] > asked[word] for word in gold.words)

    def _has_rival_word(self, gold: Gold, found: Mapping[Token, Sequence[int]]) -> bool:
        first, last = gold.content[0], gold.content[-1]
        if gold.is_name and not found.get(first, True) and (surnames := found.get(last)):
            forenames = [self._name_before(at) for at in surnames]
            # "Bhimrao Ramji Ambedkar" is "B. R. Ambedkar".
            start = first.text[: 1 if first.is_upper and len(first.text) <= 3 else 3]
            if self._asks_person and any(word.startswith(start) for name in forenames for word in name):
                return False
            # The person whom the question names is not the relative that it asks for.
            if len(gold.content) == 2 and all(
                name and name[0] in self.asked - FUNCTION_WORDS for name in forenames
            ):
                return True
        return super()._has_rival_word(gold, found)

    def _name_before(self, at: int) -> list[str]:
        """The words of a name that come before this one, nearest first."""
        answer, words = self._answer, []
        while (
            at
            and (answer[at - 1].is_capitalised or self._is_bare)
            and answer[at].gap in ("", ".", '"')
            and not answer[at].opens_sentence
        ):
            words.append(answer[at := at - 1].text)
        return words


def _may_be(one: str, other: str) -> bool:
    return one[0] == other[0] or _NICKNAMES.get(one, one) == _NICKNAMES.get(other, other)
