"""Finds the words that an answer does not commit to: those that it denies, or offers among others."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from onefact.harness.scoring.equivalent_v1.tokens import FUNCTION_WORDS, WORDS, Token

_FRAMING = FUNCTION_WORDS | {*WORDS["framing"], *WORDS["doubting"]}
_CLAUSE_BREAKS = frozenset(",;:—/")
_NEGATION_REACH = 3
_LONGEST_CHOICE = 4
_LONGEST_BARE_CHOICE = 12
_SHORTEST_BARE_LIST = 4


def committed(
    answer: Sequence[Token],
    golds: Sequence[Sequence[Token]],
    question: Sequence[Token],
    states_gold: Callable[[set[int]], bool],
) -> set[int]:
    """The positions of the words that are neither denied nor part of a hedge."""
    tokens, spans = _with_golds_whole(answer, golds)

    def positions(places: Collection[int]) -> set[int]:
        return {position for at in places for position in spans[at]}

    asked = [token.text for token in question]
    dropped = set(_denied(tokens, set(pairwise(asked))))
    for alternatives in _hedges(tokens, set(asked)):
        if not all(states_gold(positions(alternative)) for alternative in alternatives):
            dropped.update(*alternatives)
    return positions(set(range(len(tokens))) - dropped)


def _with_golds_whole(
    answer: Sequence[Token], golds: Sequence[Sequence[Token]]
) -> tuple[list[Token], list[range]]:
    """Make one token of each gold that is quoted, so that a "not", an "or" or a comma in it does nothing."""
    texts = [token.text for token in answer]
    quotable: dict[str, list[list[str]]] = {}
    for gold in golds:
        quotable.setdefault(gold[0].text, []).append([token.text for token in gold])
    tokens, spans, at = [], [], 0
    while at < len(answer):
        length = max((len(g) for g in quotable.get(texts[at], ()) if texts[at : at + len(g)] == g), default=0)
        tokens.append(replace(answer[at], text="") if length else answer[at])
        spans.append(range(at, at + (length or 1)))
        at = spans[-1].stop
    return tokens, spans


def _denied(tokens: Sequence[Token], asked_pairs: Collection[tuple[str, str]]) -> Iterator[int]:
    for sentence in _sentences(tokens):
        opens = True
        for at in sentence:
            token = tokens[at]
            around = [
                pair in asked_pairs for pair in pairwise(t.text for t in tokens[max(at - 1, 0) : at + 2])
            ]
            repeats_question = sum(around) > opens
            is_in_title = token.is_capitalised and not opens
            if not (repeats_question or is_in_title):
                if token.text in WORDS["negations"]:
                    yield from _after_negation(tokens, at, sentence.stop)
                is_short_subject = 1 < at - sentence.start <= _LONGEST_CHOICE + 1
                if (
                    is_short_subject
                    and token.text in WORDS["refuting"]
                    and tokens[at - 1].text in WORDS["auxiliaries"]
                ):
                    yield from range(sentence.start, at)
            opens = opens and token.text in _FRAMING


def _after_negation(tokens: Sequence[Token], at: int, stop: int) -> Iterator[int]:
    """A negation reaches a few words, and no further than its clause."""
    words = 0
    for position in range(at + 1, stop):
        previous, token = tokens[position - 1], tokens[position]
        continues_name = token.is_number or (token.is_capitalised and previous.is_capitalised)
        words += token.text not in _FRAMING and not continues_name
        ends_clause = position > at + 1 and _is_break(token) and not token.is_number
        if ends_clause or words > _NEGATION_REACH or token.text in WORDS["contrasting"]:
            return
        yield position


def _hedges(tokens: Sequence[Token], asked: Collection[str]) -> Iterator[list[range]]:
    """The alternatives of each "A, B or C" and "A, maybe B", and of a bare list where one thing was asked."""

    def content(part: range) -> list[int]:
        return [at for at in part if tokens[at].text not in _FRAMING and tokens[at].text not in asked]

    whole = [part for part in _parts(tokens, range(len(tokens))) if content(part)]
    repeats_question = len({token.text for token in tokens if token.text in asked} - _FRAMING) > 1
    names_one_thing = any(token.text in WORDS["naming"] for token in tokens)
    if not (repeats_question or names_one_thing) and all(len(part) <= _LONGEST_BARE_CHOICE for part in whole):
        is_list = len(whole) >= _SHORTEST_BARE_LIST and all(len(part) <= _LONGEST_CHOICE for part in whole)
        if any(map(_offers, tokens[1:])) or (
            is_list and not any(word in asked for word in WORDS["asking_several"])
        ):
            yield whole
            return
    for sentence in _sentences(tokens):
        if not any(tokens[at].text in WORDS["naming"] for at in sentence):
            yield from _hedges_in_prose(
                tokens, [found for p in _parts(tokens, sentence) if (found := content(p))]
            )


def _hedges_in_prose(tokens: Sequence[Token], parts: Sequence[Sequence[int]]) -> Iterator[list[range]]:
    """Here "a trench or groove" gives two words for one thing, so only names and numbers are rivals."""
    for joint, (before, after) in enumerate(pairwise(parts)):
        between = tokens[before[-1] + 1 : after[0] + 1]
        if not any(map(_offers, between)) or any("(" in token.gap for token in between):
            continue
        is_doubted = any(token.text in WORDS["doubting"] for token in tokens[: after[0]])
        if is_doubted or all(t.is_capitalised or t.is_number for t in (tokens[before[-1]], tokens[after[0]])):
            first = joint
            while (
                first and len(parts[first]) <= _LONGEST_CHOICE and "," in tokens[parts[first - 1][-1] + 1].gap
            ):
                first -= 1
            listed = [
                *(part[-_LONGEST_CHOICE:] for part in parts[first : joint + 1]),
                after[:_LONGEST_CHOICE],
            ]
            yield [range(part[0], part[-1] + 1) for part in listed]


def _sentences(tokens: Sequence[Token]) -> list[range]:
    starts = [at for at, token in enumerate(tokens) if token.opens_sentence and not (at and _offers(token))]
    return [range(start, stop) for start, stop in pairwise([*starts, len(tokens)])]


def _parts(tokens: Sequence[Token], within: range) -> list[range]:
    starts = [at for at in within[1:] if _is_break(tokens[at]) or _offers(tokens[at])]
    return [range(start, stop) for start, stop in pairwise([within.start, *starts, within.stop])]


def _offers(token: Token) -> bool:
    return token.text == "or" or (bool(token.gap) and token.text in WORDS["guessing"])


def _is_break(token: Token) -> bool:
    return token.opens_sentence or bool(_CLAUSE_BREAKS & set(token.gap))
