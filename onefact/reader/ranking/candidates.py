"""Runs a proposal through the executor, giving up the claims that no statement confirms."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from onefact.model import Reason, Value
from onefact.reader.decision import Executed
from onefact.reader.english import Reading
from onefact.reader.english.loose import WITHIN, About, Said, claims_around
from onefact.reader.english.loose.names import overlap, span
from onefact.reader.english.syntax import Asked, Descriptor, Origin, OtherName, Year
from onefact.reader.english.vocabulary import head_kind
from onefact.reader.executor import Finding
from onefact.reader.forms import Join, Step
from onefact.reader.ranking.proposals import Case, Proposal
from onefact.reader.resolution import Resolver
from onefact.reader.traversal import nodes
from onefact.sources import Candidate

# Every value is described before it is tested, so a long list must have something to cut it down.
_MAX_VALUES, _MAX_VALUES_WITH_YEAR, _MAX_VALUES_WITH_NAME = 12, 60, 200


_UNPLACED = (About.FACT, About.ANYTHING, About.BIRTH)


class Found(NamedTuple):
    """A proposal that gives one value."""

    proposal: Proposal
    executed: Executed
    claims: list[Said]
    partners: list[Proposal]
    """Proposals from other names that reach the value too."""

    @property
    def finding(self) -> Finding:
        assert isinstance(self.executed.attempt.outcome, Finding)
        return self.executed.attempt.outcome

    @property
    def value(self) -> Value:
        return cast(Value, self.finding.value)

    @property
    def asked(self) -> Asked:
        return cast(Asked, self.executed.reading.tree)

    @property
    def subject(self) -> Candidate:
        assert self.executed.attempt.subject
        return self.executed.attempt.subject

    @property
    def step(self) -> Step:
        """Of the reading's steps, the one that gave the value."""
        join = next(node for node in nodes(self.executed.reading.query) if isinstance(node, Join))
        statement = self.finding.records[0]
        return next((step for step in join.steps if step.property == statement.property), join.steps[0])


class Trial:
    """The readings of one proposal, from the one with every claim to the one with none."""

    def __init__(self, case: Case, proposal: Proposal) -> None:
        self.proposal = proposal
        self._claims = claims_around(proposal.guess, case.names)
        self._partners = _partners(case, proposal)
        has_year = any(isinstance(said.claim, Year) for said in self._claims)
        limit = (
            _MAX_VALUES_WITH_NAME if self._partners else _MAX_VALUES_WITH_YEAR if has_year else _MAX_VALUES
        )
        self._readings = self._loosening() if proposal.fewest <= limit else iter(())
        self._current = next(self._readings, None)

    def run(self, resolver: Resolver) -> list[Found] | None:
        """What the first reading to give a value finds, if any does. None while facts are wanted."""
        while self._current:
            misses = resolver.facts.misses
            executed = Executed(self._current, resolver.resolve(self._current.query))
            if misses != resolver.facts.misses:
                return None
            outcome = executed.attempt.outcome
            if isinstance(outcome, Finding):
                found = Found(self.proposal, executed, self._claims, self._partners)
                return [found] if outcome.kind == "value" else []
            # Fewer claims leave no fewer values or namesakes.
            is_final = outcome.reason in (Reason.SEVERAL_ANSWERS, Reason.AMBIGUOUS_NAME)
            self._current = None if is_final else next(self._readings, None)
        return []

    def _loosening(self) -> Iterator[Reading]:
        guess, seen = self.proposal.guess, set()
        links = tuple(partner.guess.link for partner in self._partners)
        partnered = [span(partner.guess.name) for partner in self._partners]
        claims = [said for said in self._claims if said.where not in partnered]
        years = [said.claim for said in claims if said.about in _UNPLACED and isinstance(said.claim, Year)]
        kind = head_kind(guess.noun.words) if guess.noun else None
        needs_noun = (kind is not None and kind.category == "place") or (guess.noun and guess.step == WITHIN)
        for kept, typed in _RUNGS:
            subject, answer = (
                tuple(said.claim for said in claims if said.about is about and isinstance(said.claim, kept))
                for about in (About.SUBJECT, About.ANSWER)
            )
            year = years[0] if len(years) == 1 and Year in kept else None
            reading = guess.reading(subject, answer + links, year, typed=typed or bool(needs_noun))
            if reading and reading.query not in seen:
                seen.add(reading.query)
                yield reading


_RUNGS: Sequence[tuple[tuple[type, ...], bool]] = (
    ((OtherName, Year, Origin, Descriptor), True),
    ((Year, Descriptor), True),
    ((Descriptor,), True),
    ((), True),
    ((Year,), False),
    ((), False),
)
"""The kinds of claim that each reading keeps, and whether it keeps the asked noun."""


def _partners(case: Case, proposal: Proposal) -> list[Proposal]:
    """For each other name, its likeliest proposal that shares a value with this one and those before."""
    found: list[Proposal] = []
    shared = proposal.values
    for other in case.proposals:
        is_apart = not any(
            overlap(span(other.guess.name), span(one.guess.name)) for one in (proposal, *found)
        )
        is_other = is_apart and other.guess.name.candidates[0] not in proposal.guess.name.candidates
        if is_other and WITHIN not in (other.guess.step, proposal.guess.step) and shared & other.values:
            found.append(other)
            shared = shared & other.values
    return found
