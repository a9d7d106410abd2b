"""Links one whole name, or an id, to the items that it may mean."""

from onefact.linking import Mention, correct_typos
from onefact.linking.words import DEFINITE
from onefact.model import Links
from onefact.reader.direct.arguments import id_in, name_and_id, unusable
from onefact.reader.logic.forms import Named
from onefact.reader.pipeline import Pipeline
from onefact.sources import Candidate, NameKind, Span
from onefact.text import name_key, tidy


def link(pipeline: Pipeline, name: str) -> Links:
    source = pipeline.source.info.kind
    if unusable(name):
        return Links(name=name, status="unlinked", source=source)
    mention, results = mention_of(pipeline, name), pipeline.results(facts := pipeline.new_facts())
    tasks = [lambda: tuple(results.rival(one.item, one.sitelinks) for one in mention.candidates)]
    return Links(
        name=name,
        status="linked" if mention.candidates else "unlinked",
        candidates=pipeline.settle(tasks, facts)[0],
        complete=mention.complete,
        corrections=tuple(filter(None, [mention.correction])),
        suggestions=() if mention.candidates else mention.suggestions,
        source=source,
    )


def mention_of(pipeline: Pipeline, name: str) -> Mention:
    """The name with its bearers. An id has an empty key, as has any item that can have no namesakes."""
    # As in a question, the item must bear the name, since a model may have made the id up.
    if (both := name_and_id(name)) and both[1] in term_of(mention_of(pipeline, both[0])).items:
        name = both[1]
    source, item_id = pipeline.source, id_in(name, "Q")
    if item_id and (item := source.describe({item_id}).get(item_id)):
        candidate = Candidate(item_id, item.sitelinks, NameKind.LABEL)
        return Mention(0, 1, Span("", item.label or item_id), marked=True, candidates=(candidate,))
    typed = Span(name_key(name), tidy(name))
    mention, other = Mention(0, 1, typed, marked=True), _with_or_without_article(typed)
    names = source.names({typed, other})
    if typed in names:
        mention.add(names[typed])
    # As in a question, "the Danube" is the river too, but "Batman" is not "The Batman".
    if other in names and (not mention.is_prominent or typed.text.startswith(f"{DEFINITE} ")):
        mention.add(names[other])
    if not mention.candidates and not item_id:
        correct_typos([mention], source, exact=pipeline.policy.exact)
    return mention


def term_of(mention: Mention) -> Named:
    return Named(mention.candidates, mention.span.key, mention.complete, respelt=mention.respelt)


def _with_or_without_article(span: Span) -> Span:
    first, _, rest = span.text.partition(" ")
    text = rest if rest and first.lower() == DEFINITE else f"{DEFINITE.title()} {span.text}"
    return Span(name_key(text), text)
