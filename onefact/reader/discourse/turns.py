"""What a turn of a conversation leaves for later ones to refer to."""

from collections.abc import Sequence

from onefact.allowlists import Category
from onefact.linking import Mention, Sentence
from onefact.linking.words import ARTICLES, POSSESSIVE, QUESTION_WORDS
from onefact.model import Answer, Decline
from onefact.reader.discourse.references import anaphors_in, names_in
from onefact.reader.discourse.words import NOUNS, PRONOUNS, ROLES, WORDS
from onefact.reader.logic.context import Referent, Traits
from onefact.reader.logic.findings import Finding
from onefact.reader.logic.forms import Holds, Join
from onefact.reader.logic.readings import Executed
from onefact.reader.logic.traversal import nodes
from onefact.sources import Candidate, NameKind
from onefact.text import name_key

_MAX_ANSWERS = 5
_SETTLED_SITELINKS = 100
_PROMISED: dict[str, frozenset[Category]] = {
    "person": frozenset({"person"}),
    "agent": frozenset({"person", "organisation"}),
    "place": frozenset({"place"}),
    "thing": frozenset({"concept"}),
}


def without_thanks(history: Sequence[str]) -> list[str]:
    return [one for one in history if not WORDS["acknowledgements"].issuperset(name_key(one[:200]).split())]


def was_read(chosen: Executed) -> bool:
    """Whether the reading is more than a guess at where the names lie."""
    names = chosen.reading.mentions
    return isinstance(chosen.attempt.outcome, Finding) or all(one.marked or one.is_prominent for one in names)


def referents_of(chosen: Executed, result: Answer | Decline) -> list[Referent]:
    """The answer, the middle steps of a chain, and then the things that the question names."""
    reading, attempt = chosen
    join = next((node for node in nodes(reading.query) if isinstance(node, Join)), None)
    steps = join.steps if join and not isinstance(reading.query, Holds) else ()
    roles = frozenset(role for step in steps if step.forward for role in ROLES.get(step.property, ()))
    if isinstance(result, Decline):
        # "He" may then be the director who was not given, and is not whoever came before.
        promised = frozenset().union(*(_PROMISED.get(step.answer, ()) for step in steps if step.forward))
        missing = [Referent(traits=Traits("", promised, roles=roles), is_focus=True)] if promised else []
        return missing + [Referent(one.candidates, one.span.key) for one in reading.mentions]
    answers = [value.id for value in result.values if value.id][:_MAX_ANSWERS]
    middles = [step.outcome.value for step in attempt.steps if isinstance(step.outcome, Finding)]
    cited = {end for record in result.records for end in (record.subject, record.value)}
    named = (next((one for one in name.candidates if one.item in cited), None) for name in reading.mentions)
    given = [*(one for one in middles if isinstance(one, str)), *(one.item for one in named if one)]
    found = [Referent(_settled(one), traits=Traits(roles=roles), is_focus=True) for one in answers]
    return found + [Referent(_settled(one)) for one in given]


def _settled(item: str) -> tuple[Candidate]:
    return (Candidate(item, _SETTLED_SITELINKS, NameKind.LABEL),)


def referents_in(sentence: Sentence, mentions: Sequence[Mention]) -> list[Referent]:
    """The names of a sentence that was not read; and whoever, or whichever album or team, it asked for."""
    words, names = sentence.words, names_in(sentence, mentions)
    extents = [(one.start, one.end) for one in names] + [one[:2] for one in anaphors_in(sentence, [])]
    # A noun before a name only describes it.
    taken = {at for start, end in extents for at in range(start - 1, end)}
    is_question = sentence.text.endswith("?") or words[0] in QUESTION_WORDS
    nouns = (
        NOUNS[word] for at, word in enumerate(words) if is_question and word in NOUNS and at not in taken
    )
    asked = [Traits("", frozenset({one.category}), frozenset({one.name})) for one in nouns if one.category][
        :1
    ]
    asked += [Traits("", _PROMISED["agent"])] if "who" in words else []
    return [Referent(traits=one) for one in asked] + [Referent(one.candidates, one.span.key) for one in names]


def referents_claimed(sentence: Sentence, mentions: Sequence[Mention]) -> list[Referent]:
    """The names of a claim's sentence, its subject first. A subject such as "his father" is not known."""
    names, words = names_in(sentence, mentions), sentence.words
    found = [Referent(one.candidates, one.span.key) for one in names]
    if (
        names
        and names[0].start <= (words[0] in ARTICLES)
        and POSSESSIVE not in words[names[0].end : names[0].end + 1]
    ):
        return [found[0]._replace(is_focus=True), *found[1:]]
    return found if words[0] in PRONOUNS and words[0] not in WORDS["possessives"] else [Referent(), *found]
