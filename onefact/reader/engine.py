"""Reads a batch of questions in a few rounds. Every call to the source is made here."""

from collections.abc import Mapping, Sequence
from datetime import date
from os import PathLike
from typing import NamedTuple

from onefact.allowlists import load_allowlist
from onefact.linking import correct_typos
from onefact.model import Property, PropertyId
from onefact.reader.checks import ties
from onefact.reader.facts import Facts
from onefact.reader.inquiry import Inquiry
from onefact.reader.lexicon.kinds import KIND_PROPERTIES
from onefact.reader.policy import Policy
from onefact.reader.screen import Screen
from onefact.relations import Phrases, index_phrases
from onefact.sources import Source
from onefact.sources.protocol import DEMONYM, DESCRIBING_PROPERTIES


class _Vocabulary(NamedTuple):
    properties: Mapping[PropertyId, Property]
    phrases: Phrases
    screen: Screen


class Engine:
    def __init__(
        self,
        source: Source,
        *,
        policy: str = "strict",
        allowlist: str | PathLike[str] | None = None,
        exact: bool = False,
        min_confidence: float | None = None,
        today: date | None = None,
    ) -> None:
        self.source = source
        self.min_confidence, self.today = min_confidence, today
        self._policy = Policy.named(policy, exact=exact)
        self._allowlist = load_allowlist(allowlist)
        self._vocabulary: _Vocabulary | None = None

    def begin(self, question: str) -> Inquiry:
        """An inquiry that has not touched the source. It has a result if it needs no facts."""
        return Inquiry(question, self._policy, self.source.info)

    def read(self, questions: Sequence[str]) -> list[Inquiry]:
        inquiries = [self.begin(question) for question in questions]
        pending = [inquiry for inquiry in inquiries if inquiry.result is None]
        if pending:
            vocabulary = self._learn_vocabulary()
            linked = self._link(pending, vocabulary)
            self._settle(
                [inquiry for inquiry in linked if self._is_worth_facts(inquiry)], vocabulary.properties
            )
        return inquiries

    def _learn_vocabulary(self) -> _Vocabulary:
        # Not locked: threads that race here build equal values, and none waits on another's request.
        if self._vocabulary is None:
            relations = self._allowlist.relations
            dating = (one for relation in relations.values() for one in relation.dated_by)
            ids = {*relations, *dating, *ties.ALL, *KIND_PROPERTIES, *DESCRIBING_PROPERTIES, DEMONYM}
            properties = self.source.properties(ids)
            phrases = index_phrases(self._allowlist, properties)
            self._vocabulary = _Vocabulary(properties, phrases, Screen(phrases))
        return self._vocabulary

    def _link(self, inquiries: list[Inquiry], vocabulary: _Vocabulary) -> list[Inquiry]:
        names = dict(
            self.source.names({span for one in inquiries for span in one.first_spans(vocabulary.screen)})
        )
        screened = [inquiry for inquiry in inquiries if inquiry.unreadable]
        for inquiry in screened:
            inquiry.probe(names)
        if spans := {span for inquiry in screened if inquiry.result is None for span in inquiry.all_spans()}:
            names.update(self.source.names(spans))
        linked = [inquiry for inquiry in inquiries if inquiry.result is None]
        for inquiry in linked:
            inquiry.parse(names, vocabulary.phrases)
        return linked

    def _is_worth_facts(self, inquiry: Inquiry) -> bool:
        unlinked = inquiry.unlinked_names()
        correct_typos(unlinked, self.source, exact=self._policy.exact)
        return inquiry.result is None or any(
            mention.candidates or mention.suggestions for mention in unlinked
        )

    def _settle(self, inquiries: list[Inquiry], properties: Mapping[PropertyId, Property]) -> None:
        for inquiry in inquiries:
            inquiry.facts = Facts(properties)
        stale = inquiries
        while inquiries:
            for inquiry in stale:
                inquiry.evaluate()
            inquiries = [one for one in inquiries if one.facts.wanted_edges or one.facts.wanted_items]
            # Statements go first, as they bring more items to describe.
            if stale := [inquiry for inquiry in inquiries if inquiry.facts.wanted_edges]:
                statements = self.source.statements(
                    {edge for one in stale for edge in one.facts.wanted_edges}
                )
                for inquiry in stale:
                    inquiry.facts.learn_statements(statements)
            elif stale := inquiries:
                items = self.source.describe({item for one in stale for item in one.facts.wanted_items})
                for inquiry in stale:
                    inquiry.facts.learn_items(items)
