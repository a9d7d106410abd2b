"""Parts a question from what is said around it: "We land on Friday. What's the currency in Oman?"."""

import re
from typing import NamedTuple

from onefact.allowlists import Category
from onefact.linking import Sentence, read_sentence
from onefact.linking.words import AUXILIARIES, MODALS, PREPOSITIONS, QUESTION_WORDS
from onefact.reader.english.vocabulary import YEAR, head_kind
from onefact.reader.logic.kinds import WORKS
from onefact.support.data import data_beside

_DATA = data_beside(__file__, "small_talk.toml")
_WORDS = {name: frozenset(words.split()) for name, words in _DATA["words"].items()}
_PERSONAL = _WORDS["people"] | _WORDS["courtesies"]
_STOP = re.compile(r"[.!?…]\W*\s|\s[-–—]\s|[—;:]")
_ASKING = QUESTION_WORDS | {word + "s" for word in QUESTION_WORDS}


class Parted(NamedTuple):
    question: str
    before: tuple[str, ...]
    """What leads up to it, to be read as earlier turns."""
    must_refer: bool = False
    """What leads up to it is no mere chat, so the question stands only if it refers to that."""
    works: frozenset[Category] = frozenset()
    """The categories of work that it speaks of, one of which a title in the question then means."""


def parted(text: str) -> Parted | None:
    """None if there is nothing around the question, or if that could change what is asked."""
    sentence = read_sentence(text)
    words, size = sentence.words, len(sentence.words)
    breaks = [at for at in range(1, size) if _is_break(sentence, at)]
    openings = [at for at in (0, *breaks) if _asks(sentence, at)]
    start = openings[-1] if openings else breaks[-1] if breaks and "?" in sentence.gap(size) else None
    if start is None:
        return None
    end = next((at for at in breaks if at > start and _STOP.search(sentence.gap(at))), size)
    if (start, end) == (0, size):
        return _clarified(sentence, breaks)
    before, after = range(start), range(end, size)
    is_second_question = any("?" in sentence.gap(at) for at in openings[1:]) and len(openings) > 1
    if is_second_question or _limits(sentence, before) or not _is_sign_off(sentence, after):
        return None
    if _is_about_kin(sentence, before, range(start, end)):
        return None
    is_chat = not start or _STOP.search(sentence.gap(start)) or not _PERSONAL.isdisjoint(words[:start])
    leading = (sentence.text[: sentence.bounds[start][0]],) if start else ()
    closing = sentence.gap(end).partition(" ")[0]
    return Parted(sentence.quote(start, end) + closing, leading, not is_chat, _works(words[:start]))


def _works(words: list[str]) -> frozenset[Category]:
    kinds = filter(None, (head_kind((word,)) for word in words))
    return frozenset(kind.category for kind in kinds if kind.category and kind.category in WORKS)


def _is_break(sentence: Sentence, position: int) -> bool:
    """Whether a sentence or a clause may begin here."""
    gap, before = sentence.gap(position), sentence.words[position - 1]
    if sentence.is_quoted(position) and sentence.is_quoted(position - 1):
        return False
    is_initial = gap.startswith(".") and (len(before) == 1 or "." in sentence.quote(position - 1, position))
    is_introduced = before in _WORDS["before_questions"] and sentence.words[position] in _ASKING
    return not is_initial and bool(_STOP.search(gap) or ", " in gap or is_introduced)


def _asks(sentence: Sentence, position: int) -> bool:
    first, second = [*sentence.words, ""][position : position + 2]
    if position and sentence.capitals[position] and not _STOP.search(sentence.gap(position)):
        return False
    is_aside = first in ("when", "where", "while") and second in _WORDS["people"]
    is_relative = (
        first in ("who", "which", "whose")
        and "," in sentence.gap(position)
        and sentence.capitals[position - 1]
    )
    is_request = first in _DATA["bare_requests"] and second in ("me", "us")
    opens = first in _ASKING | AUXILIARIES | MODALS or (first in PREPOSITIONS and second in _ASKING)
    return (opens or is_request) and not (is_aside or (is_relative and not _refers(sentence, position)))


def _refers(sentence: Sentence, start: int) -> bool:
    return not _WORDS["pronouns"].isdisjoint(sentence.words[start:])


def _limits(sentence: Sentence, positions: range) -> bool:
    """Whether the words set a time, a scene or a pretence, or say which of several things is meant."""
    words = [*sentence.words, ""]
    for at in positions:
        opens_clause = at == 0 or _is_break(sentence, at)
        sets_scene = words[at] in _WORDS["times"] or (opens_clause and words[at] in _WORDS["scene_setting"])
        is_askers_own = words[at + 1] in _WORDS["people"] and words[at] != "in"
        if (
            words[at] in _WORDS["narrowing"]
            or YEAR.fullmatch(words[at])
            or (sets_scene and not is_askers_own)
        ):
            return True
    return False


def _is_sign_off(sentence: Sentence, positions: range) -> bool:
    """What follows a question is more likely to limit it than what leads up to it."""
    words = [sentence.words[at] for at in positions]
    is_specific = any(head_kind((word,)) or word.isdigit() for word in words) or any(
        sentence.capitals[at] and sentence.words[at] not in _PERSONAL for at in positions[1:]
    )
    is_chat = not words or not (_PERSONAL | _WORDS["thanks"]).isdisjoint(words)
    return is_chat and not (is_specific or _limits(sentence, positions))


def _is_about_kin(sentence: Sentence, before: range, question: range) -> bool:
    """Whether "my mother Jane" is then asked about, by name or as "she"."""
    words = sentence.words
    if not {"my", "our"}.intersection(words[: before.stop]):
        return False
    names = {words[at] for at in before[1:] if sentence.capitals[at] and words[at - 2] in ("my", "our")}
    return not (names | {"he", "she", "his", "her", "him"}).isdisjoint(words[question.start : question.stop])


def _clarified(sentence: Sentence, breaks: list[int]) -> Parted | None:
    """Reads "Where is Amazon based, the company?" as a question and a choice among namesakes."""
    start = breaks[-1] if breaks else 0
    start += sentence.words[start] == "like"
    rest = tuple(sentence.words[start:])
    if not breaks or rest[:1] != ("the",) or not (head_kind(rest) or rest[-1] in ("one", "version")):
        return None
    return Parted(
        sentence.quote(start, len(sentence.words)), (sentence.quote(0, breaks[-1]),), must_refer=True
    )
