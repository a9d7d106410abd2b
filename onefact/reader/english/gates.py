"""Why a question that has no parse is declined, and the checks that come before any look-up."""

from collections.abc import Sequence

from onefact.linking import Mention, Sentence
from onefact.linking.words import (
    AUXILIARIES,
    FIRST_PERSON,
    FUNCTION_WORDS,
    MODALS,
    POSSESSIVE,
    PREPOSITIONS,
    QUESTION_WORDS,
)
from onefact.model import Reason
from onefact.reader.english.chart import Chart
from onefact.reader.english.vocabulary import DEMONYMS, LISTS, YEAR, is_kind_word, is_qualifier
from onefact.reader.logic.problems import Message
from onefact.support.data import data_beside
from onefact.text import WORD, tidy

MAX_CHARACTERS = 2000

_HELPING_VERBS = AUXILIARIES | MODALS
_FOREIGN = frozenset(LISTS["foreign"])
_REFUSALS = data_beside(__file__, "refusals.toml")


def message(name: str, **fields: object) -> Message:
    """A decline that the words alone call for."""
    reason, template = _REFUSALS[name]
    return Message(Reason(reason), template.format(**fields))


def private_word(sentence: Sentence, skip: Sequence[Mention] = ()) -> Message | None:
    """A word for the asker or their circle, outside quoted and capitalised titles and the given names."""
    if FIRST_PERSON.isdisjoint(sentence.words):
        return None
    for position, word in enumerate(sentence.words):
        if word in FIRST_PERSON and _is_pronoun(sentence, position) and not _inside(skip, position):
            return message("private", words=_quoted(sentence, [position]))
    return None


def _is_pronoun(sentence: Sentence, position: int) -> bool:
    words = ["", *sentence.words, ""]
    capitals = [False, *sentence.capitals, False]
    before, word, after = words[position : position + 3]
    if sentence.is_quoted(position):
        return False
    if word == "us":
        adjective = before in ("the", "which", "what", "a") or is_kind_word(after)
        return (
            not adjective and not capitals[position + 1] and "." not in sentence.quote(position, position + 1)
        )
    if word == "mine":
        return before in _HELPING_VERBS or before in ("of", "") or not after
    if word in ("i", "im", "ive"):
        # Always a capital, so only its neighbours tell "Elizabeth I" and "I, Robot" from "Where do I live?"
        numeral = word == "i" and before not in FUNCTION_WORDS and after in ("", POSSESSIVE, "of", "is")
        in_title = (position > 1 and capitals[position]) or (
            capitals[position + 2] and before not in _HELPING_VERBS
        )
        return not numeral and not in_title
    if word in ("my", "our") and capitals[position + 1]:
        # "My Fair Lady" is a title, but "My mother" and "My Mother Jane" are not.
        is_kin = after in LISTS["circle"] and any(capitals[position + 3 : position + 4])
        return is_kin or not capitals[position + 2]
    # A title's "Me" or "We" stands beside other capitals: "Stand by Me".
    follows_title = any(capitals[max(2, position - (before in FUNCTION_WORDS)) : position + 1])
    return not (
        capitals[position + 1]
        and (follows_title or any(capitals[position + 2 : position + 4 - (after not in FUNCTION_WORDS)]))
    )


def _inside(mentions: Sequence[Mention], position: int) -> bool:
    return any(mention.start <= position < mention.end for mention in mentions)


def too_long(question: str) -> Message | None:
    # Tidying can spell one character out as eighteen.
    is_long = len(question) > MAX_CHARACTERS or len(tidy(question)) > MAX_CHARACTERS
    return message("too_long", limit=MAX_CHARACTERS) if is_long else None


def plain_years(sentence: Sentence) -> list[int]:
    """The years that follow a small word, unless they run on into what may be a misspelt title."""
    words, capitals = sentence.words, [*sentence.capitals, False]
    years = (at for at, word in enumerate(words) if word[:1].isdigit() and YEAR.fullmatch(word))
    return [
        at
        for at in years
        if words[at - 1] in FUNCTION_WORDS and not (capitals[at + 1] or sentence.is_quoted(at))
    ]


def other_language(sentence: Sentence) -> Message | None:
    """For a question that found no reading. Capitals and quotes may hold a foreign name, and do not count."""
    plain = [
        w
        for at, w in enumerate(sentence.words)
        if not (at and sentence.capitals[at]) and not sentence.is_quoted(at)
    ]
    is_foreign = len(_FOREIGN.intersection(plain)) > 1 or not any(word.isascii() for word in sentence.words)
    return message("other_language") if is_foreign and QUESTION_WORDS.isdisjoint(plain) else None


def unusable_answer(answer: str) -> Message | None:
    return too_long(answer) or (None if WORD.search(answer) else message("bad_answer", words=answer))


def second_sentence(sentence: Sentence, mentions: Sequence[Mention]) -> Message | None:
    """A question word after a question mark, unless one name holds both."""
    for position, word in enumerate(sentence.words) if "?" in sentence.text[:-1] else ():
        opening = position - (sentence.words[position - 1] in PREPOSITIONS)
        inside = any(m.candidates and m.start < position < m.end for m in mentions)
        if opening > 0 and word in QUESTION_WORDS and "?" in sentence.gap(opening) and not inside:
            return message("second_question", words=sentence.quote(opening, len(sentence.words)))
    return None


def unparsed(chart: Chart, mentions: Sequence[Mention], *, reads_years: bool) -> Message:
    """Why a question has no reading: a word that closes a gate, or else what the grammar lacked."""
    names = [m for m in mentions if m.candidates and (m.marked or (m.is_prominent and m.end - m.start > 1))]
    covered = {position for mention in names for position in range(mention.start, mention.end)}
    plain = {i: word for i, word in enumerate(chart.sentence.words) if i not in covered and chart.is_plain(i)}
    closed = _closed_gate(chart.sentence, plain, reads_years=reads_years)
    return closed or _unknown_name(chart, mentions) or _unread(chart, plain)


def unread(sentence: Sentence, unreadable: Sequence[int], *, reads_years: bool) -> Message:
    """The same for a question with words that nothing reads. Only capitals and quotes show its names."""
    plain = {
        i: word
        for i, word in enumerate(sentence.words)
        if not (sentence.capitals[i] or sentence.is_quoted(i))
    }
    is_verb = sentence.words[unreadable[0] - 1] in ("who", "whom")
    return (
        private_word(sentence)
        or second_sentence(sentence, ())
        or _closed_gate(sentence, plain, reads_years=reads_years)
        or message("no_relation" if is_verb else "unread", words=_quoted(sentence, unreadable))
    )


def _closed_gate(sentence: Sentence, plain: dict[int, str], *, reads_years: bool) -> Message | None:
    """A second question, a year, a qualifier, or the lack of a question word."""
    words = sentence.words
    for position in [position for position, word in plain.items() if word in QUESTION_WORDS][1:]:
        opening = position - (words[position - 1] in PREPOSITIONS)
        if words[opening - 1] in ("and", "or"):
            return message("second_question", words=sentence.quote(opening, len(words)))
    for position, word in () if reads_years else plain.items():
        if word[:1].isdigit() and YEAR.fullmatch(word):
            return message("year", words=_quoted(sentence, [position]))
    for position, word in plain.items():
        if is_qualifier(word) and not (word == "when" and position == 0 and reads_years):
            return message("qualifier", words=_quoted(sentence, [position]))
    asks = sentence.is_claim or words[0] in AUXILIARIES or not QUESTION_WORDS.isdisjoint(words)
    return None if asks or "name" in words or words[0] == "list" else message("nothing_asked")


def _unknown_name(chart: Chart, mentions: Sequence[Mention]) -> Message | None:
    linked = [mention for mention in mentions if mention.candidates]
    for mention in mentions:
        if not mention.marked or mention.start == 0 or DEMONYMS.match(chart.words, mention.start):
            continue
        if not any(other.start < mention.end and mention.start < other.end for other in linked):
            return message("unlinked", words=mention.span.text)
    return None if linked else message("no_name")


def _unread(chart: Chart, plain: dict[int, str]) -> Message:
    content = [position for position, word in plain.items() if word not in FUNCTION_WORDS]
    left = [position for position in content if position >= chart.furthest] or content
    has_relation = chart.found_relation or any(chart.names_relation(position) for position in content)
    typed = _quoted(chart.sentence, left) or chart.sentence.text
    return message("unread" if has_relation else "no_relation", words=typed)


def _quoted(sentence: Sentence, positions: Sequence[int]) -> str:
    return " ".join(sentence.quote(position, position + 1) for position in positions)
