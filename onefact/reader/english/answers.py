"""Turns a question and someone's answer to it into the claim that they make together."""

from collections.abc import Iterator

from msgspec.structs import replace

from onefact.linking import Sentence
from onefact.reader.english.chart import Chart
from onefact.reader.english.focus import checkable
from onefact.reader.english.meaning import reading_of
from onefact.reader.english.patterns import Rule
from onefact.reader.english.syntax import Asked, Assertion, Comparison, Thing, Tree
from onefact.reader.english.vocabulary import LISTS
from onefact.reader.logic.readings import Reading
from onefact.sources import NameKind

offered = Rule[Thing]("offered")
offered.pattern("(@answer_leads) {thing}", "(@answer_leads) {literal}", "(@answer_leads) {demonym_place}")(
    lambda _, thing: thing
)


def polarity(answer: Sentence) -> bool | None:
    """Whether the answer is a yes or a no, if it is either."""
    said = " ".join(answer.words)
    return True if said in LISTS["yes"] else False if said in LISTS["no"] else None


def claims_of(trees: list[Tree], chart: Chart, *, negated: bool) -> Iterator[Reading]:
    """For each reading of the question, and each of the answer in the chart, the claim that they make."""
    said = polarity(chart.sentence)
    values = [thing for end, thing in offered(chart, 0) if end == chart.size]
    for tree in trees:
        if said is not None and (
            isinstance(tree, Assertion) or (isinstance(tree, Comparison) and tree.polar)
        ):
            yield reading_of(tree, negated=negated == said)
        elif isinstance(tree, Asked) and tree.link and not (tree.neighbour or tree.besides or tree.many):
            for value in values:
                # "In which country…?" is answered by a country, and "What nationality…?" by a demonym.
                is_demonym = (
                    value.mention.candidates[:1] and value.mention.candidates[0].kind is NameKind.DEMONYM
                )
                if is_demonym and tree.link.words[0] not in LISTS["demonym_nouns"]:
                    continue
                link = replace(tree.link, within=tree.link.within or tree.link.is_site)
                subject = value.given((tree.noun,) if tree.noun else ())
                if claim := checkable(Assertion(subject, (link, *tree.claims))):
                    yield reading_of(claim)
