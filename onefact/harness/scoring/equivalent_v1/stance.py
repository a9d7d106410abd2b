"""Finds the words that an answer does not commit to: those that it denies, or offers among others."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import pairwise

from onefact.harness.scoring.equivalent_v1.tokens import FUNCTION_WORDS, WORDS, Token

_FRAMING = FUNCTION_WORDS | {*WORDS["framing"], *WORDS["doubting"]}
_DENYING = frozenset((*WORDS["negations"], *WORDS["refuting"]))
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
    find_hedges: Callable[[Sequence[Token], Collection[str]], Iterator[list[range]]],
) -> set[int]:
    """The positions of the words that are neither denied nor part of a hedge."""
    tokens, spans = _with_golds_whole(answer, golds)

    def positions(places: Collection[int]) -> set[int]:
        return {position for at in places for position in spans[at]}

    asked = [token.text for token in question]
    may_deny = any(token.text in _DENYING for token in tokens)
    dropped = set(_denied(tokens, set(pairwise(asked))) if may_deny else ())
    for alternatives in find_hedges(tokens, set(asked)):
        if not all(states_gold(positions(alternative)) for alternative in alternatives):
            dropped.update(*alternatives)
    return set(range(len(answer))) - positions(dropped)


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
        quoted = texts[at] in quotable and [
            len(g) for g in quotable[texts[at]] if texts[at : at + len(g)] == g
        ]
        tokens.append(answer[at]._replace(text="") if quoted else answer[at])
        spans.append(range(at, at := at + (max(quoted) if quoted else 1)))
    return tokens, spans


def _denied(tokens: Sequence[Token], asked_pairs: Collection[tuple[str, str]]) -> Iterator[int]:
    for sentence in sentences(tokens):
        opens = True
        for at in sentence:
            token = tokens[at]
            if token.text in _DENYING and not _is_quoted(tokens, at, asked_pairs, opens=opens):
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


def _is_quoted(
    tokens: Sequence[Token], at: int, asked_pairs: Collection[tuple[str, str]], *, opens: bool
) -> bool:
    """Whether a word is part of a title, or repeats the question."""
    pairs = pairwise(token.text for token in tokens[max(at - 1, 0) : at + 2])
    return (tokens[at].is_capitalised and not opens) or sum(pair in asked_pairs for pair in pairs) > opens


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


def hedges(tokens: Sequence[Token], asked: Collection[str]) -> Iterator[list[range]]:
    """The alternatives of each "A, B or C" and "A, maybe B", and of a bare list where one thing was asked."""

    def content(part: range) -> list[int]:
        return [at for at in part if tokens[at].text not in _FRAMING and tokens[at].text not in asked]

    words = {token.text for token in tokens}
    is_prose = len(words.intersection(asked) - _FRAMING) > 1 or not words.isdisjoint(WORDS["naming"])
    whole = [] if is_prose else [part for part in _parts(tokens, range(len(tokens))) if content(part)]
    if not is_prose and all(len(part) <= _LONGEST_BARE_CHOICE for part in whole):
        is_list = len(whole) >= _SHORTEST_BARE_LIST and all(len(part) <= _LONGEST_CHOICE for part in whole)
        if any(map(_offers, tokens[1:])) or (
            is_list and not any(word in asked for word in WORDS["asking_several"])
        ):
            yield whole
            return
    for sentence in sentences(tokens) if not words.isdisjoint(("or", *WORDS["guessing"])) else ():
        own = tokens[sentence.start : sentence.stop]
        if any(map(_offers, own)) and not any(token.text in WORDS["naming"] for token in own):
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


def sentences(tokens: Sequence[Token]) -> list[range]:
    starts = [at for at, token in enumerate(tokens) if token.opens_sentence and not (at and _offers(token))]
    return [range(start, stop) for start, stop in pairwise([*starts, len(tokens)])]


def _parts(tokens: Sequence[Token], within: range) -> list[range]:
    starts = [at for at in within[1:] if _is_break(tokens[at]) or _offers(tokens[at])]
    return [range(start, stop) for start, stop in pairwise([within.start, *starts, within.stop])]


def _offers(token: Token) -> bool:
    return token.text == "or" or (bool(token.gap) and token.text in WORDS["guessing"])


def _is_break(token: Token) -> bool:
    return token.opens_sentence or not _CLAUSE_BREAKS.isdisjoint(token.gap)
