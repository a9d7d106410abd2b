"""Passes over greetings, requests, sign-offs and small talk, so that only the question is read."""

import re

from onefact.allowlists import spelt_out
from onefact.linking import Sentence, read_sentence
from onefact.linking.words import AUXILIARIES, FIRST_PERSON, MODALS, PREPOSITIONS, QUESTION_WORDS
from onefact.reader.english.claims import as_claim
from onefact.reader.english.vocabulary import DEMONYMS, LISTS, PhraseTable, kind_named
from onefact.support.data import data_beside

_DATA = data_beside(__file__, "small_talk.toml")
_WORDS = {name: frozenset(words.split()) for name, words in _DATA["words"].items()}


def _table(name: str, *, backwards: bool = False) -> PhraseTable[None]:
    phrases = (phrase.split() for phrase in spelt_out(_DATA[name]))
    return PhraseTable((" ".join(words[::-1] if backwards else words), None) for words in phrases if words)


_GREETINGS, _REQUESTS, _BEFORE_STATEMENT, _REPORTS = map(
    _table, ("greetings", "requests", "before_statement", "reports")
)
_SIGN_OFFS, _AFTER_STATEMENT = (_table(name, backwards=True) for name in ("sign_offs", "after_statement"))
_SOME = PhraseTable((phrase, None) for phrase in LISTS["some"])
_PERSONAL = _WORDS["people"] | _WORDS["courtesies"]
_OPENERS = {
    *_GREETINGS.by_first_word,
    *_BEFORE_STATEMENT.by_first_word,
    *_DATA["bare_requests"],
} - AUXILIARIES
_CLOSERS = {*_SIGN_OFFS.by_first_word, *_AFTER_STATEMENT.by_first_word}
_ASKING = QUESTION_WORDS | {word + "s" for word in QUESTION_WORDS}
_BREAK = re.compile(r"[,.!?:;…—–]|\s-\s")
_STOP = re.compile(r"[.!?]")


def without_small_talk(sentence: Sentence) -> Sentence:
    """The question proper. It is marked as a claim if the words passed over ask whether it is true."""
    words = sentence.words
    may_be_polar = words[:2] in (["is", "it"], ["am", "i"])
    if (
        _PERSONAL.isdisjoint(words)
        and words[0] not in _OPENERS
        and words[-1] not in _CLOSERS
        and not may_be_polar
    ):
        return sentence
    start, polar_start = _start(sentence)
    end, polar_end = _end(sentence, start)
    if polar_end and not polar_start:
        start = _after_report(sentence, start, end)
    if start > 0 or end < len(words):
        sentence = read_sentence(_text_between(sentence, start, end))
    if not sentence.words:
        return sentence
    for position, word in enumerate(sentence.words[1:-1], 1):
        before, after = sentence.words[position - 1], sentence.words[position + 1]
        if word in ("i", "we") and before in _WORDS["generic_before"] and after in _WORDS["generic_after"]:
            sentence.words[position], sentence.capitals[position] = "you", False
    asks = sentence.words[0] in AUXILIARIES
    return as_claim(sentence) if (polar_start or polar_end) and not asks else sentence


def _text_between(sentence: Sentence, start: int, end: int) -> str:
    """With any quotation marks at either end, and no capital on a word that only opened a sentence."""
    before, after = sentence.gap(start), sentence.gap(end)
    closing = re.match(r"""["')*]*""", after)
    opening = before[-1:] if before[-1:] in ("'", '"') else ""
    return opening + sentence.quote(start, end) + (closing[0] if closing else "")


def _start(sentence: Sentence) -> tuple[int, bool]:
    """Where the question proper begins, and whether the words before it ask for a yes or a no."""
    words, start = [*sentence.words, ""], 0
    while True:
        if (after := _BEFORE_STATEMENT.skip(words, start)) > start and words[after]:
            return after, True
        end = (
            _after_greeting(sentence, words, start)
            or _after_request(sentence, words, start)
            or _after_chat(sentence, start)
        )
        if not end or not words[end]:
            return start, False
        if words[end] in ("if", "whether") and words[end + 1] != "you":
            return end + 1, True
        start = end


def _after_greeting(sentence: Sentence, words: list[str], start: int) -> int | None:
    end = _GREETINGS.skip(words, start)
    if end == start or sentence.is_quoted(start) or not words[end]:
        return None
    # "Hey Jude" and "so what" may be titles, so a break or another opening must follow.
    opens = words[end] in _ASKING or words[end] in _PERSONAL or words[end] in _OPENERS
    helps = words[end] in AUXILIARIES or words[end] in MODALS or words[end] in ("name", "list")
    inverts = words[end] in PREPOSITIONS and words[end + 1] in QUESTION_WORDS
    is_set_off = _BREAK.search(sentence.gap(end)) is not None
    joins = words[start] in ("and", "but", "so") and words[end] == "the" and not sentence.capitals[end]
    in_title = sentence.capitals[end] and words[end] not in FIRST_PERSON
    return end if is_set_off or joins or ((opens or helps or inverts) and not in_title) else None


def _after_request(sentence: Sentence, words: list[str], start: int) -> int | None:
    """The end of "could you please tell me", "I need", "my kid is asking"."""
    found = None
    for position in range(start, len(sentence.words)):
        if position > start and _BREAK.search(sentence.gap(position)):
            break
        if words[position] in _ASKING or sentence.is_quoted(position) or _is_name(sentence, position):
            break
        end = _REQUESTS.skip(words, position)
        if end == position or (end - position > 1 and sentence.capitals[end - 1]):
            continue
        lead = range(start, position)
        is_addressed = any(words[i] in _WORDS["people"] for i in lead) or (
            not lead and words[start] in _DATA["bare_requests"]
        )
        asks = (
            words[end] in _ASKING
            or words[end] in ("if", "whether")
            or (words[end] in PREPOSITIONS and words[end + 1] in _ASKING)
        )
        takes = words[end - 1] in _DATA["take_nouns"] and (
            words[end] not in _WORDS["no_question"] or _SOME.match(words, end)
        )
        if (
            is_addressed
            and (asks or (takes and words[end]))
            and _is_harmless(sentence, lead, allowed=("not", "dont", "if", "never"))
        ):
            found = end
    return found


def _after_chat(sentence: Sentence, start: int) -> int | None:
    """The end of a clause about the asker that names and limits nothing: "I'm doing a crossword,"."""
    words = sentence.words
    if words[start] in _ASKING or words[start] in _WORDS["scene_setting"] or words[start] in AUXILIARIES:
        return None
    for end in range(start + 1, len(words)):
        is_joined = words[end] in ("and", "but", "so") and not _ASKING.isdisjoint(words[end + 1 : end + 2])
        if _BREAK.search(sentence.gap(end)) or is_joined:
            return end if _is_chat(sentence, range(start, end)) else None
    return None


def _after_report(sentence: Sentence, start: int, end: int) -> int:
    """The end of "I think" or "my friend says" before a statement."""
    words = [*sentence.words, ""]
    for position in range(start + 1, min(start + 4, end)):
        if (after := _REPORTS.skip(words, position)) > position and _is_chat(
            sentence, range(start, position)
        ):
            return after if after < end else start
    return start


def _end(sentence: Sentence, start: int) -> tuple[int, bool]:
    """Where the question proper ends, and whether the words after it ask for a yes or a no."""
    words, end, polar = sentence.words, len(sentence.words), False
    while True:
        backwards = [*words[start + 1 : end][::-1], ""]
        cut = end - _AFTER_STATEMENT.skip(backwards, 0)
        is_statement = _ASKING.isdisjoint(words[start:cut])
        if cut < end and is_statement and _is_detached(sentence, cut, end):
            end, polar = cut, True
        elif (cut := end - _SIGN_OFFS.skip(backwards, 0)) < end and _is_detached(sentence, cut, end):
            end = cut
        elif chat := _closing_chat(sentence, start, end):
            end = chat
        else:
            return end, polar


def _is_detached(sentence: Sentence, start: int, end: int) -> bool:
    """Whether the last words are no part of a title, as they are in "Who sang Baby Please?"."""
    if sentence.is_quoted(start):
        return False
    gap = sentence.gap(start)
    if _STOP.search(gap):
        return True
    # Without capitals to tell, "thank you" may be all that is named.
    is_whole_object = not _BREAK.search(gap) and start < 3
    return not is_whole_object and not any(_is_name(sentence, position) for position in range(start, end))


def _closing_chat(sentence: Sentence, start: int, end: int) -> int | None:
    """The start of a last sentence of small talk, or of a purpose: "for my essay"."""
    words = sentence.words
    positions = range(end - 1, start + 1, -1)
    stops = [position for position in positions if _STOP.search(sentence.gap(position))]
    purposes = [
        position
        for position in positions[:4]
        if words[position : position + 2] in (["for", "my"], ["for", "our"])
        and words[position - 1] not in _WORDS["people"]
    ]
    for position in stops[:1] + purposes[:1]:
        if _ASKING.isdisjoint(words[position:end]) and _is_chat(sentence, range(position, end)):
            return position
    return None


def _is_chat(sentence: Sentence, positions: range) -> bool:
    return any(sentence.words[i] in _PERSONAL for i in positions) and _is_harmless(sentence, positions)


def _is_harmless(sentence: Sentence, positions: range, allowed: tuple[str, ...] = ()) -> bool:
    """Whether the words hold no name, number, kind of thing or limit that could change what is asked."""
    words = [*sentence.words, ""]
    for position in positions:
        word = words[position]
        limits = word in _WORDS["limiting"] and word not in allowed
        is_demonym = word != "us" and DEMONYMS.match(words, position)
        if limits or is_demonym or any(map(str.isdigit, word)) or kind_named((word,)):
            return False
        if _is_name(sentence, position) or sentence.is_quoted(position):
            return False
    return True


def _is_name(sentence: Sentence, position: int) -> bool:
    """Whether a word has a capital that its place in the sentence does not explain."""
    opens = position == 0 or _STOP.search(sentence.gap(position)) or ":" in sentence.gap(position)
    return (
        sentence.capitals[position]
        and not opens
        and sentence.words[position] not in ("i", "im", "ive", "id", "ill")
    )
