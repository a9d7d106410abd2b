"""The words of a question as the learned models see them. The models keep only hashes of these."""

from itertools import pairwise

from onefact.linking import Mention
from onefact.linking.words import FUNCTION_WORDS
from onefact.reader.english.loose.guesses import link_steps, phrases_beside, said_link
from onefact.reader.english.loose.names import span, touches
from onefact.reader.english.loose.sketch import Sketch
from onefact.reader.english.vocabulary import head_kind, is_kind_word
from onefact.relations import stem

_NAME, _OTHER_NAME, _NUMBER, _EDGE = "<name>", "<other>", "<number>", "<edge>"


def kind_clues(sketch: Sketch) -> list[str]:
    """What tells the class of the answer."""
    asking, words = sketch.asking, sketch.chart.words
    head = stem(sketch.head[-1]) if sketch.head else stem(words[asking.position + 1])
    kind = head_kind(sketch.head) if sketch.head else None
    return [
        f"asks {words[asking.position]} {asking.sort.name}",
        f"head {head} {asking.is_kind_of}",
        f"kind {kind.name if kind else None} {asking.is_kind_of}",
        f"next {stem(words[asking.words.stop])}",
        *(f"modifier {stem(words[position])}" for position in asking.phrase[:-1]),
    ]


def relation_clues(sketch: Sketch, name: Mention) -> list[str]:
    """What tells the step from this name to the answer."""
    tokens = [_token(sketch, position) for position in range(sketch.chart.size)]
    before, after = [_EDGE, _EDGE, *tokens[: name.start]], [*tokens[name.end :], _EDGE, _EDGE]
    asking = sketch.asking.position
    path = (
        [*tokens[asking : name.start], _NAME]
        if asking < name.start
        else [_NAME, *tokens[name.end : asking + 1]]
    )
    kinds = kind_clues(sketch)
    clues = [
        "any",
        *kinds,
        *(f"word {token}" for token in (*before, *after) if token not in FUNCTION_WORDS),
        *(f"path {first} {second}" for first, second in pairwise(path)),
        f"before {before[-1]}",
        f"before {before[-2]} {before[-1]}",
        f"after {after[0]}",
        f"after {after[0]} {after[1]}",
        f"last {tokens[-1]} {kinds[0]}",
        f"side {asking < name.start} {kinds[2]}",
        f"typed {name.marked} {sketch.sentence.is_quoted(name.end - 1)} {min(len(span(name)), 3)}",
    ]
    for phrase in phrases_beside(sketch, name):
        near = touches(sketch, span(name), phrase)
        for step in link_steps(said_link(sketch, name, phrase)):
            clues += f"says {step}", f"says {step} {near} {sketch.asking.sort.name}"
    return list(dict.fromkeys(clues))


def word_clues(sketch: Sketch, name: Mention) -> dict[int, str]:
    """Each word that could be a sign of a step, by its position."""
    return {
        position: stem(word)
        for position, word in enumerate(sketch.sentence.words)
        if position not in span(name)
        and word not in FUNCTION_WORDS
        and _token(sketch, position) not in (_NUMBER, _OTHER_NAME)
    }


def _token(sketch: Sketch, position: int) -> str:
    word = sketch.chart.words[position]
    if word[0].isdigit():
        return _NUMBER
    is_name = position > 0 and sketch.sentence.capitals[position] and not is_kind_word(word)
    if is_name or not sketch.chart.is_plain(position):
        return _OTHER_NAME
    return word if word in FUNCTION_WORDS else stem(word)
