"""Builds the public results, with their labels and records."""

from collections.abc import Mapping
from dataclasses import dataclass

from onefact.model import Answer, Decline, ItemId, Property, PropertyId, Reason, Record, Rival, Statement
from onefact.reader.decision import Executed
from onefact.reader.english import Message, problem_message
from onefact.reader.english.messages import NOTES
from onefact.reader.english.vocabulary import NATIONALITY_OF
from onefact.reader.english.wording import value_text
from onefact.reader.executor import Facts, Finding
from onefact.reader.forms import Nationality, anchor
from onefact.sources import SourceInfo

_MAX_RIVALS = 10
_WIKI = "https://www.wikidata.org/wiki/"


def decline(
    question: str, message: Message, source: SourceInfo, suggestions: tuple[str, ...] = ()
) -> Decline:
    reason, *sentences = message
    suggestions = suggestions if reason is Reason.UNLINKED_NAME else ()
    if suggestions:
        sentences.append(NOTES["suggestions"].format(names=" or ".join(f'"{name}"' for name in suggestions)))
    if source.kind == "starter":
        sentences.append(NOTES["starter"])
    return Decline(question=question, reason=reason, detail=" ".join(sentences), suggestions=suggestions)


@dataclass(frozen=True, slots=True)
class Results:
    """Labels come from `facts`, so a result stands only once it has wanted none."""

    facts: Facts
    properties: Mapping[PropertyId, Property]
    source: SourceInfo

    def of(self, question: str, executed: Executed) -> Answer | Decline:
        reading, attempt = executed
        if not isinstance(finding := attempt.outcome, Finding):
            message = problem_message(finding, reading.words, anchor(reading.query.term), self.facts.item)
            return decline(question, message, self.source, reading.subject.suggestions)
        value, text = finding.value, value_text(finding.demonym or finding.value, self.facts.item)
        return Answer(
            question=question,
            answer=NATIONALITY_OF.get(str(value), text) if isinstance(reading.query, Nationality) else text,
            answer_id=value if isinstance(value, str) else None,
            records=tuple(map(self.record, dict.fromkeys(finding.records))),
            source=self.source.kind,
            rivals=tuple(self.rival(one.item, one.sitelinks) for one in attempt.rivals[:_MAX_RIVALS]),
            corrections=tuple(filter(None, (mention.correction for mention in reading.mentions))),
        )

    def rival(self, item_id: ItemId, sitelinks: int) -> Rival:
        item = self.facts.item(item_id)
        label, description = (item.label, item.description) if item else (None, None)
        return Rival(id=item_id, label=label, description=description, sitelinks=sitelinks)

    def record(self, statement: Statement) -> Record:
        value, named = statement.value, self.properties.get(statement.property)
        text = value_text(value, self.facts.item)
        return Record(
            subject=statement.subject,
            property=statement.property,
            value=value if isinstance(value, str) else text,
            subject_label=self.facts.label(statement.subject),
            property_label=named.label if named else None,
            value_label=self.facts.label(value) if isinstance(value, str) else text,
            url=f"{_WIKI}{statement.subject}#{statement.property}",
            statement_id=statement.id,
            revision=statement.revision,
        )
