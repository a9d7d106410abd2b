"""Builds the public results, with their labels and records."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from onefact.linking.demonyms import NATIONALITY_OF
from onefact.model import (
    Answer,
    AnswerValue,
    Decline,
    Item,
    ItemId,
    Precision,
    Property,
    PropertyId,
    Quantity,
    Reason,
    Record,
    Reference,
    Rival,
    Statement,
    Time,
    Value,
)
from onefact.reader.decision.messages import problem_message
from onefact.reader.decision.wording import NOTES, day_text, hedged, value_text
from onefact.reader.logic.findings import DESCRIPTION, Finding, Known, Years
from onefact.reader.logic.forms import Asks, Nationality, One, Query, Sort
from onefact.reader.logic.problems import Message, Problem
from onefact.reader.logic.readings import Executed
from onefact.reader.logic.traversal import anchor, split
from onefact.reader.logic.units import UNIT_ITEMS
from onefact.sources import SourceInfo

_MAX_RIVALS = 10
_YEAR = "Q577"
_FOR_LACK_OF_FACTS = (Reason.NO_ENTITY, Reason.UNLINKED_NAME, Reason.NO_FACT, Reason.WRONG_TYPE)


def decline(
    question: str, message: Message, source: SourceInfo, suggestions: tuple[str, ...] = ()
) -> Decline:
    reason, *sentences = message
    suggestions = suggestions if reason is Reason.UNLINKED_NAME else ()
    if suggestions:
        sentences.append(NOTES["suggestions"].format(names=" or ".join(f'"{name}"' for name in suggestions)))
    if source.kind == "starter" and reason in _FOR_LACK_OF_FACTS:
        sentences.append(NOTES["starter"])
    return Decline(question=question, reason=reason, detail=" ".join(sentences), suggestions=suggestions)


@dataclass(frozen=True, slots=True)
class Results:
    """Labels come from `facts`, so a result stands only once it has wanted none."""

    facts: Known
    properties: Mapping[PropertyId, Property]
    source: SourceInfo

    def of(self, question: str, executed: Executed) -> Answer | Decline:
        (query, words, mentions, *_), attempt = executed
        if not isinstance(finding := attempt.outcome, Finding):
            message = problem_message(finding, words, anchor(query), self.facts.item, self.properties)
            declined = decline(question, message, self.source, mentions[0].suggestions)
            return replace(
                declined,
                candidates=self._candidates(finding),
                referents=() if finding.reason is Reason.AMBIGUOUS_NAME else self._references(executed),
            )
        values, is_lower_bound = (
            self._values(query, finding),
            finding.kind == "count" and finding.closed is False,
        )
        if is_lower_bound:
            values = (replace(values[0], label=NOTES["at_least"].format(values[0].label)),)
        return Answer(
            question=question,
            answer=", ".join(value.label for value in values)
            if values
            else NOTES["yes" if finding.value else "no"],
            answer_id=values[0].id if values and finding.kind == "value" else None,
            kind=finding.kind,
            values=values,
            closed=finding.closed if finding.kind == "list" else None,
            at_least=is_lower_bound,
            records=tuple(map(self.record, dict.fromkeys(finding.records))),
            source=self.source.kind,
            rivals=tuple(self.rival(one.item, one.sitelinks) for one in attempt.rivals[:_MAX_RIVALS]),
            corrections=tuple(filter(None, (mention.correction for mention in mentions))),
            referents=self._references(executed),
            confidence=executed.reading.score,
            unread=executed.reading.unread,
        )

    def _references(self, executed: Executed) -> tuple[Reference, ...]:
        found = []
        for name in executed.reading.mentions:
            if name.salience and name.candidates:
                subject = executed.attempt.subject
                item = (subject if subject and subject in name.candidates else name.candidates[0]).item
                phrase = name.span.text if name.end > name.start else ""
                found.append(Reference(phrase=phrase, id=item, label=self.facts.label(item)))
        return tuple(dict.fromkeys(found))

    def _candidates(self, problem: Problem) -> tuple[Rival, ...]:
        is_choice = problem.reason in (Reason.AMBIGUOUS_NAME, Reason.SEVERAL_ANSWERS)
        items = [value for value in problem.values if isinstance(value, str) and is_choice]
        return tuple(self.rival(item, self.facts.sitelinks(item)) for item in items[:_MAX_RIVALS])

    def _values(self, query: Query, finding: Finding) -> tuple[AnswerValue, ...]:
        found = finding.value
        if isinstance(found, Years):
            label = NOTES["years"].format(found.least)
            return (AnswerValue(label=label, amount=found.least, unit="year", unit_id=_YEAR),)
        if isinstance(found, bool | tuple):
            return tuple(self.value(member.value, member.records[0]) for member in finding.members)
        value = self.value(found, finding.statement)
        if isinstance(query, Nationality):
            word = NATIONALITY_OF.get(str(found)) or value_text(finding.demonym or found, self.facts.item)
            return (replace(value, label=word),)
        is_day = isinstance(query, One) and Asks(Sort.DAY) in split(query.term)[1]
        return (replace(value, label=day_text(found)) if is_day and isinstance(found, Time) else value,)

    def value(self, value: Value, statement: Statement | None = None) -> AnswerValue:
        """A typed value. Its label shows any doubt that the statement casts on it."""
        label = hedged(value_text(value, self._item), statement.qualifiers if statement else (), self._item)
        if isinstance(value, Time):
            precision = (
                Precision(value.precision).name.lower()
                if value.precision >= Precision.CENTURY
                else "millennium"
            )
            calendar = "julian" if value.julian else "gregorian"
            return AnswerValue(label=label, date=_iso(value), precision=precision, calendar=calendar)
        if isinstance(value, Quantity):
            amount = float(value.amount) if "." in value.amount else int(value.amount)
            unit = item.label if value.unit and (item := self._item(value.unit)) else None
            return AnswerValue(label=label, amount=amount, unit=unit, unit_id=value.unit)
        return AnswerValue(label=label, id=value if isinstance(value, str) else None)

    def _item(self, item_id: ItemId) -> Item | None:
        return self.facts.item(item_id) or UNIT_ITEMS.get(item_id)

    def rival(self, item_id: ItemId, sitelinks: int) -> Rival:
        item = self.facts.item(item_id)
        label, description = (item.label, item.description) if item else (None, None)
        return Rival(id=item_id, label=label, description=description, sitelinks=sitelinks)

    def record(self, statement: Statement) -> Record:
        value, named = statement.value, self.properties.get(statement.property)
        text, is_description = value_text(value, self.facts.item), statement.property == DESCRIPTION
        return Record(
            subject=statement.subject,
            property=statement.property,
            value=value if isinstance(value, str) else text,
            subject_label=self.facts.label(statement.subject),
            property_label=named.label if named else DESCRIPTION if is_description else None,
            value_label=self.facts.label(value) if isinstance(value, str) else text,
            url=self.source.pages + statement.subject + ("" if is_description else f"#{statement.property}"),
            statement_id=statement.id,
            revision=statement.revision,
            start=_iso(statement.start),
            end=_iso(statement.end),
            as_of=_iso(statement.moment),
        )


def _iso(time: object) -> str | None:
    """ISO 8601 has a year 0, which is 1 BCE."""
    if not isinstance(time, Time):
        return None
    year = time.year + (time.year < 0)
    parts = [
        f"{'-' if year < 0 else ''}{abs(year):04}",
        *(f"{part:02}" for part in (time.month, time.day) if part),
    ]
    return "-".join(parts)
