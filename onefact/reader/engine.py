"""Reads a batch of questions in a few rounds. Every call to the source is made here."""

from collections.abc import Mapping, Sequence
from os import PathLike

from onefact.allowlists import load_allowlist
from onefact.linking import correct_typos
from onefact.model import Property, PropertyId
from onefact.reader.checks import ties
from onefact.reader.facts import Facts
from onefact.reader.inquiry import Inquiry
from onefact.reader.policy import Policy
from onefact.relations import Phrases, index_phrases
from onefact.sources import Source
from onefact.sources.protocol import DEMONYM, DESCRIBING_PROPERTIES


class Engine:
    def __init__(
        self, source: Source, *, policy: str, allowlist: str | PathLike[str] | None, exact: bool
    ) -> None:
        self.source = source
        self._policy = Policy.named(policy, exact=exact)
        self._allowlist = load_allowlist(allowlist)
        self._vocabulary: tuple[Mapping[PropertyId, Property], Phrases] | None = None

    def begin(self, question: str) -> Inquiry:
        """An inquiry that has not touched the source. It has a result if it needs no facts."""
        return Inquiry(question, self._policy, self.source.info)

    def read(self, questions: Sequence[str]) -> list[Inquiry]:
        inquiries = [self.begin(question) for question in questions]
        pending = [inquiry for inquiry in inquiries if inquiry.result is None]
        if pending:
            properties, phrases = self._learn_vocabulary()
            names = self.source.names({lookup.span for inquiry in pending for lookup in inquiry.lookups})
            for inquiry in pending:
                inquiry.parse(names, phrases)
            self._settle([one for one in pending if self._is_worth_facts(one)], properties)
        return inquiries

    def _learn_vocabulary(self) -> tuple[Mapping[PropertyId, Property], Phrases]:
        # Not locked: threads that race here build equal values, and none waits on another's request.
        if self._vocabulary is None:
            relations = self._allowlist.relations
            dating = (one for relation in relations.values() for one in relation.dated_by)
            properties = self.source.properties(
                {*relations, *dating, *ties.ALL, *DESCRIBING_PROPERTIES, DEMONYM}
            )
            self._vocabulary = properties, index_phrases(self._allowlist, properties)
        return self._vocabulary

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
