"""Finds the property that an id, a label or an alias means, or else the likely choices."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from difflib import get_close_matches

from onefact.model import Decline, Property, Rival
from onefact.reader.decision.results import decline
from onefact.reader.direct.arguments import id_in, refusal
from onefact.reader.pipeline import Pipeline
from onefact.sources import Span
from onefact.sources.local import index_property_names
from onefact.text import name_key, tidy

_MAX_CHOICES = 8


def properties_named(pipeline: Pipeline, question: str, names: Sequence[str]) -> list[Property] | Decline:
    """A label means its own property, whatever others have it as an alias."""
    source = pipeline.source
    ids = {name: found for name in names if (found := id_in(name, "P"))}
    spans = {name: Span(name_key(name), tidy(name.replace("_", " "))) for name in names if name not in ids}
    by_id = source.properties(set(ids.values())) if ids else {}
    by_name = source.properties_named(set(spans.values())) if spans else {}
    chosen = []
    for name in names:
        if name in ids:
            if (known := by_id.get(ids[name])) and not _is_kept(pipeline, known):
                return decline(question, refusal("unknown_property", words=known.label), source.info)
            # A store built from part of a dump may hold a property's statements without its label.
            chosen.append(known or Property(ids[name], ids[name]))
            continue
        span = spans[name]
        bearers = by_name.get(span, ())
        bearers = tuple(one for one in bearers if name_key(one.label) == span.key) or bearers
        if len(bearers) != 1:
            return _choose_from(pipeline, question, span, bearers)
        chosen += bearers
    return chosen


def _is_kept(pipeline: Pipeline, known: Property) -> bool:
    """A source finds by name only the properties whose values it keeps."""
    span = Span(name_key(known.label), known.label)
    return known.id in pipeline.allowlist.relations or any(
        one.id == known.id for one in pipeline.source.properties_named({span}).get(span, ())
    )


def _choose_from(pipeline: Pipeline, question: str, span: Span, bearers: Sequence[Property]) -> Decline:
    choices = (bearers or _likely(pipeline, span.key))[:_MAX_CHOICES]
    message = refusal(
        "several_properties" if bearers else "near_properties" if choices else "unknown_property",
        words=span.text,
        choices=" or ".join(f'"{one.label}" ({one.id})' for one in choices),
    )
    return replace(
        decline(question, message, pipeline.source.info),
        suggestions=tuple(one.label for one in choices),
        candidates=tuple(Rival(id=one.id, label=one.label, description=None, sitelinks=0) for one in choices),
    )


def _likely(pipeline: Pipeline, key: str) -> list[Property]:
    """The allowlist's properties come first, as the most asked for. On an endpoint they are all there are."""
    known = pipeline.vocabulary()[1]
    index = index_property_names(known.values())
    names = [*_holding(key, index), *get_close_matches(key, index, cutoff=0.75)]
    found = [*(known[one] for name in names for one in index[name]), *pipeline.source.similar_properties(key)]
    return list({one.id: one for one in found}.values())


def _holding(key: str, names: Collection[str]) -> list[str]:
    """The names that have every word of the key: "birth" is in "place of birth"."""
    words = set(key.split())
    return [name for name in names if words.issubset(name.split())]
