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
from onefact.reader.grammar import Chart
from onefact.reader.lexicon.demonyms import DEMONYMS
from onefact.reader.lexicon.kinds import is_kind_word
from onefact.reader.lexicon.phrasing import YEAR, is_qualifier
from onefact.reader.policy import Policy
from onefact.reader.readings import Stop

MAX_CHARACTERS = 2000

_HELPING_VERBS = AUXILIARIES | MODALS


def private_word(sentence: Sentence, skip: Sequence[Mention] = ()) -> Stop | None:
    """A word for the asker or their circle, outside quoted and capitalised titles and the given names."""
    if FIRST_PERSON.isdisjoint(sentence.words):
        return None
    for position, word in enumerate(sentence.words):
        if word in FIRST_PERSON and _is_pronoun(sentence, position) and not _inside(skip, position):
            typed = sentence.quote(position, position + 1)
            return Stop(Reason.PRIVATE, f'"{typed}" makes this a question about the asker.')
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
        numeral = word == "i" and before not in FUNCTION_WORDS and after in ("", POSSESSIVE)
        in_title = (position > 1 and capitals[position]) or (
            capitals[position + 2] and before not in _HELPING_VERBS
        )
        return not numeral and not in_title
    return not capitals[position + 1]


def _inside(mentions: Sequence[Mention], position: int) -> bool:
    return any(mention.start <= position < mention.end for mention in mentions)


def unparsed(chart: Chart, mentions: Sequence[Mention], policy: Policy) -> Stop:
    """The first gate that the words outside names close; else what the grammar lacked."""
    sentence = chart.sentence
    names = [m for m in mentions if m.candidates and (m.marked or (m.is_prominent and m.end - m.start > 1))]
    covered = {position for mention in names for position in range(mention.start, mention.end)}
    plain = [(i, word) for i, word in enumerate(sentence.words) if i not in covered and chart.is_plain(i)]
    return _closed_gate(sentence, plain, policy) or _lacking(chart, mentions, plain)


def screened(sentence: Sentence, unreadable: Sequence[int], policy: Policy) -> Stop:
    """The same for a question that was never parsed, whose names show only by capitals and quotes."""
    plain = [
        (position, word)
        for position, word in enumerate(sentence.words)
        if not sentence.capitals[position] and not sentence.is_quoted(position)
    ]
    if (
        stop := private_word(sentence)
        or second_sentence(sentence, ())
        or _closed_gate(sentence, plain, policy)
    ):
        return stop
    typed = ", ".join(f'"{sentence.quote(position, position + 1)}"' for position in unreadable)
    if sentence.words[unreadable[0] - 1] in ("who", "whom"):
        return Stop(Reason.NO_RELATION, f"No relation on the allowlist is named by {typed}.")
    return Stop(Reason.UNREAD_WORDS, f"No reading of the question accounts for {typed}.")


def _closed_gate(sentence: Sentence, plain: list[tuple[int, str]], policy: Policy) -> Stop | None:
    if stop := _second_part(sentence, plain):
        return stop
    for position, word in plain if not policy.checked else ():
        if word[:1].isdigit() and YEAR.fullmatch(word):
            return Stop(Reason.YEAR, f'"{sentence.quote(position, position + 1)}" is a date to check.')
    for position, word in plain:
        if is_qualifier(word) and not (word == "when" and position == 0 and policy.checked):
            typed = sentence.quote(position, position + 1)
            return Stop(
                Reason.QUALIFIER, f'"{typed}" limits the question in a way that no statement confirms.'
            )
    if QUESTION_WORDS.isdisjoint(sentence.words) and "name" not in sentence.words:
        return Stop(Reason.NOT_A_QUESTION, 'No word such as "who", "which" or "where" asks for an answer.')
    return None


def second_sentence(sentence: Sentence, mentions: Sequence[Mention]) -> Stop | None:
    """A question word after a question mark, unless one name holds both."""
    for position, word in enumerate(sentence.words) if "?" in sentence.text[:-1] else ():
        inside = any(m.candidates and m.start < position < m.end for m in mentions)
        if position and word in QUESTION_WORDS and "?" in sentence.gap(position) and not inside:
            return _ask_one(sentence, position)
    return None


def _ask_one(sentence: Sentence, start: int) -> Stop:
    rest = sentence.quote(start, len(sentence.words))
    return Stop(Reason.MULTI_PART, f'"{rest}" is a second question. Ask one at a time.')


def _second_part(sentence: Sentence, plain: list[tuple[int, str]]) -> Stop | None:
    asking = [position for position, word in plain if word in QUESTION_WORDS]
    for position in asking[1:]:
        opening = position - (sentence.words[position - 1] in PREPOSITIONS)
        if sentence.words[opening - 1] in ("and", "or") or "?" in sentence.gap(opening):
            return _ask_one(sentence, opening)
    return None


def _lacking(chart: Chart, mentions: Sequence[Mention], plain: list[tuple[int, str]]) -> Stop:
    sentence = chart.sentence
    linked = [mention for mention in mentions if mention.candidates]
    for mention in mentions:
        known = mention.start == 0 or DEMONYMS.match(chart.words, mention.start)
        if (
            mention.marked
            and not known
            and not any(other.start < mention.end and mention.start < other.end for other in linked)
        ):
            return Stop(Reason.UNLINKED_NAME, f'"{mention.span.text}" is not a known name.')
    if not linked:
        return Stop(Reason.NO_ENTITY, "The question names nothing that is known.")
    content = [position for position, word in plain if word not in FUNCTION_WORDS]
    unread = [position for position in content if position >= chart.furthest] or content
    typed = " ".join(sentence.quote(position, position + 1) for position in unread) or sentence.text
    if not chart.found_relation and not any(chart.names_relation(position) for position in content):
        return Stop(Reason.NO_RELATION, f'"{typed}" names no relation on the allowlist.')
    return Stop(Reason.UNREAD_WORDS, f'No reading of the question accounts for "{typed}".')
