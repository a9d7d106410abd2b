"""What `--explain` shows: the links, the form of each reading, and what became of it."""

from collections.abc import Iterator, Mapping

from onefact.reader import forms
from onefact.reader.english import problem_message
from onefact.reader.english.wording import value_text
from onefact.reader.executor import Facts, Finding
from onefact.reader.pipeline import Trace

_MAX_SHOWN = 5


def explanation(trace: Trace) -> list[str]:
    links, readings = list(_links(trace)), list(_readings(trace, trace.facts)) if trace.facts else []
    return ["Links:", *(links or ["  none"]), "Readings:", *(readings or ["  none accounts for every word"])]


def _links(trace: Trace) -> Iterator[str]:
    for mention in sorted(trace.mentions, key=lambda one: (one.start, -one.end)):
        if mention.candidates or mention.marked:
            shown = [f"{one.item} ({one.sitelinks} sitelinks)" for one in mention.candidates[:_MAX_SHOWN]]
            more = " and more" if len(mention.candidates) > _MAX_SHOWN or not mention.complete else ""
            corrected = f', read as "{mention.correction.read_as}"' if mention.correction else ""
            yield f'  "{mention.span.text}"{corrected}: {", ".join(shown) or "not linked"}{more}'


def _readings(trace: Trace, facts: Facts) -> Iterator[str]:
    for reading, attempt in trace.executed:
        yield f"  {form_text(reading.query, reading.words)}"
        for subject, outcome, *_ in attempt.tried or [attempt]:
            start = f"    {subject.item}: " if subject else "    "
            if isinstance(outcome, Finding):
                yield f"{start}gives {value_text(outcome.value, facts.item)}"
            else:
                named = forms.anchor(reading.query.term)
                reason, detail = problem_message(outcome, reading.words, named, facts.item)
                yield f"{start}{reason}{', ruled out' if outcome.ruled_out else ''}. {detail}"


def form_text(node: forms.Node, words: Mapping[forms.Node, str]) -> str:
    """A form on one line. `^P36` is an inverse step, and `within` stands for all the locating ones."""
    match node:
        case forms.Named():
            return f"'{words[node]}'"
        case forms.IsA() | forms.From() | forms.Dated():
            parts = [words[node]]
        case forms.Asks(sort, noun):
            parts = [words[node] if noun else sort.name.lower()]
        case forms.Filter(of, (forms.Asks(forms.Sort.ANYTHING, None), *tests)):
            return form_text(forms.Filter(of, tuple(tests)) if tests else of, words)
        case _:
            parts = [form_text(child, words) for child in forms.children(node)]
    if isinstance(node, forms.Join):
        steps = (("" if s.forward else "^") + ("within" if s.locating else s.property) for s in node.steps)
        parts.insert(0, "|".join(dict.fromkeys(steps)))
    return f"{type(node).__name__}({', '.join(parts)})"
