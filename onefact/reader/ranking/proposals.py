"""Has the relation model propose a few steps for each name, and keeps those that have statements."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from onefact.linking import Mention
from onefact.model import Value
from onefact.reader.english.loose import Guess, Guesser, Sketch, relation_clues, step_name
from onefact.reader.executor import Facts
from onefact.reader.pipeline import Trace
from onefact.reader.ranking.models import Table

NO_STEP = "none"
"""The relation model's label for a name from which no step leads to the answer."""

_MAX_STEPS = 5
_MIN_PROBABILITY = 0.008
_MAX_BEARERS = 8


@dataclass(slots=True, eq=False)
class Proposal:
    guess: Guess
    probability: float
    share: float
    """Of the probability that any step leads from this name to the answer."""
    values: set[Value] = field(default_factory=set)
    """Those of the name's best-known bearers."""
    fewest: int = 0
    """How many values the bearer with the fewest has, of those that have any."""

    def read_values(self, facts: Facts) -> set[Value]:
        link, counts = self.guess.link, []
        for bearer in self.guess.name.candidates[:_MAX_BEARERS]:
            found: set[Value] = set()
            for sense in link.senses:
                forward = link.holder_is_value(sense)
                if sense.is_locating or step_name(sense.relation.id, forward=forward) == self.guess.step:
                    edge = facts.edge(bearer.item, sense.relation.id, inverse=not forward)
                    found.update(s.value if forward else s.subject for s in edge.statements)
            self.values |= found
            counts.append(len(found))
        self.fewest = min(filter(None, counts), default=0)
        return self.values


@dataclass(slots=True, eq=False)
class Case:
    """A declined question that may be ranked."""

    trace: Trace
    sketch: Sketch
    names: list[Mention]
    proposals: list[Proposal] = field(default_factory=list)


def propose(cases: Sequence[Case], relations: Table, guesser: Guesser) -> None:
    """Give each case its proposals, the likeliest first. Only steps on the allowlist are proposed."""
    pairs = [(case, name) for case in cases for name in case.names]
    table = relations.softmax([relation_clues(case.sketch, name) for case, name in pairs])
    any_step = 1 - table[:, relations.columns[NO_STEP]]
    table *= [label in guesser.steps for label in relations.labels]
    best = np.argsort(-table, axis=1, kind="stable")[:, :_MAX_STEPS]
    for row, (case, name) in enumerate(pairs):
        for column in best[row].tolist():
            if (probability := float(table[row, column])) < _MIN_PROBABILITY:
                break
            if guess := guesser.guess(case.sketch, name, relations.labels[column]):
                case.proposals.append(Proposal(guess, probability, probability / float(any_step[row])))
    for case in cases:
        case.proposals.sort(key=lambda proposal: -proposal.probability)
