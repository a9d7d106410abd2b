"""What `--explain` shows: the links, the form of each reading, and what became of it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from onefact.linking import Mention
from onefact.model import Answer, Decline
from onefact.reader.decision.messages import problem_message
from onefact.reader.decision.wording import NOTES, value_text
from onefact.reader.logic import forms, traversal
from onefact.reader.logic.findings import Finding, Known, Years
from onefact.reader.logic.readings import Executed

_MAX_SHOWN = 5


class Trace(NamedTuple):
    """A question's result, and how it was reached."""

    result: Answer | Decline
    mentions: Sequence[Mention] = ()
    executed: Sequence[Executed] = ()
    facts: Known | None = None
    chosen: Executed | None = None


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


def _readings(trace: Trace, facts: Known) -> Iterator[str]:
    for reading, attempt in trace.executed:
        yield f"  {form_text(reading.query, reading.words)}"
        named = traversal.anchor(reading.query)
        steps = [(f"step {number}, ", step) for number, step in enumerate(attempt.steps, 1)]
        for lead, (subject, outcome, *_) in (*steps, *(("", one) for one in attempt.tried or [attempt])):
            start = f"    {lead}{subject.item}: " if subject else f"    {lead}"
            if isinstance(outcome, Finding):
                yield f"{start}gives {_found_text(outcome, facts)}"
            else:
                reason, detail = problem_message(outcome, reading.words, named, facts.item, {})
                yield f"{start}{reason}{', ruled out' if outcome.ruled_out else ''}. {detail}"


def _found_text(finding: Finding, facts: Known) -> str:
    if isinstance(finding.value, bool):
        return NOTES["yes" if finding.value else "no"]
    if isinstance(finding.value, Years):
        return NOTES["years"].format(" or ".join(map(str, dict.fromkeys(finding.value))))
    values = [one.value for one in finding.members] if isinstance(finding.value, tuple) else [finding.value]
    return ", ".join(value_text(value, facts.item) for value in values)


def form_text(node: forms.Node, words: Mapping[forms.Node, str]) -> str:
    """A form on one line. `^P36` is an inverse step, and `within` stands for all the locating ones."""
    match node:
        case forms.Named() | forms.Const():
            return f"'{words[node]}'"
        case forms.IsA() | forms.From() | forms.Dated():
            parts = [words[node]]
        case forms.Asks(sort, noun):
            parts = [words[node] if noun else sort.name.lower()]
        case forms.Filter(of, (forms.Asks(forms.Sort.ANYTHING, None), *tests)):
            return form_text(forms.Filter(of, tuple(tests)) if tests else of, words)
        case _:
            parts = [form_text(child, words) for child in traversal.children(node)]
    if isinstance(node, forms.Join):
        steps = (("" if s.forward else "^") + ("within" if s.locating else s.property) for s in node.steps)
        parts.insert(0, "|".join(dict.fromkeys(steps)))
    flags = ("negated", "later", "greatest", "polar", "must_be_closed")
    parts += [flag for flag in flags if getattr(node, flag, False)]
    return f"{type(node).__name__}({', '.join(parts)})"
