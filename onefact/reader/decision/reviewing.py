"""Settles which bearer of each name a text is about, and then which of its claims stand or fall."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from onefact.linking import is_close
from onefact.linking.prominence import KNOWN_BY_ONE_NAME, MINOR_SITELINKS
from onefact.model import Statement, Time
from onefact.reader.decision.wording import value_text
from onefact.reader.logic.context import Referent
from onefact.reader.logic.findings import Finding, Known
from onefact.reader.logic.forms import Holds, In, Join
from onefact.reader.logic.problems import Problem
from onefact.reader.logic.scenes import Alternatives, ProseClaim, Said, Weight
from onefact.reader.logic.traversal import nodes
from onefact.sources import Candidate
from onefact.sources.protocol import PLACE_PROPERTIES
from onefact.text import name_key

MAX_BEARERS = 5
_FAMOUS = 30
_ONE_FACT = Weight.PARTICULAR

_Name: TypeAlias = tuple[Candidate, ...]
Outcomes: TypeAlias = Mapping[tuple[Holds, Candidate], Finding | Problem]
"""What became of each claim, with each bearer of its subject's name."""


class Decided(NamedTuple):
    claim: ProseClaim
    bearer: Candidate
    finding: Finding


class _Fit(NamedTuple):
    """How well one bearer fits all that a text says of its name."""

    bearer: Candidate
    support: int
    denials: int
    is_described: bool
    """Nothing that says which bearer is meant tells against it."""
    is_possible: bool


def decided(sentences: Sequence[Sequence[Alternatives]], outcomes: Outcomes) -> list[list[Decided]]:
    """The claims of each sentence that the facts settle."""
    about: dict[_Name, list[Alternatives]] = {}
    places: dict[_Name, set[int]] = {}
    for number, sentence in enumerate(sentences):
        for options in sentence:
            first = options[0]
            for name in {one.subject.candidates: None for one in options}:
                # Only the likeliest reading tells against a bearer.
                own = (one for one in options if one.subject.candidates == name)
                about.setdefault(name, []).append(
                    [one if one is first else one._replace(is_sure=False, identifies=False) for one in own]
                )
                places.setdefault(name, set()).add(number)
    fits = {name: _ranked(name, claims, outcomes) for name, claims in about.items()}
    trusted = {name for name, ranked in fits.items() if _is_meant(ranked[0], about[name], len(places[name]))}
    verdicts = (
        (_verdict(options, fits, trusted, outcomes) for options in sentence) for sentence in sentences
    )
    return [list(filter(None, some)) for some in verdicts]


def of_another_time(said: Said) -> Said:
    """Today's facts may bear such claims out, but deny none whose relation changes."""

    def doubted(claim: ProseClaim) -> ProseClaim:
        steps = (step for node in nodes(claim.query) if isinstance(node, Join) for step in node.steps)
        return claim if all(step.time == "fixed" for step in steps) else claim._replace(is_sure=False)

    return said._replace(claims=[list(map(doubted, options)) for options in said.claims])


def _truth(outcome: Finding | Problem) -> object:
    return outcome.value if isinstance(outcome, Finding) else None


def _ranked(name: _Name, claims: Sequence[Alternatives], outcomes: Outcomes) -> list[_Fit]:
    """The bearer that is meant comes first. An obscure one must be borne out by two facts more."""
    fits = [_fit(one, claims, outcomes) for one in name[:MAX_BEARERS]]
    first = next((fit for fit in fits if fit.is_possible), fits[0])
    contenders = [
        fit for fit in fits if is_close(fit.bearer, first.bearer) or fit.support > first.support + _ONE_FACT
    ]
    best = max(contenders or fits[:1], key=lambda fit: (fit.support, fit.is_possible))
    return [best, *(fit for fit in fits if fit is not best)]


def _fit(bearer: Candidate, claims: Sequence[Alternatives], outcomes: Outcomes) -> _Fit:
    borne_out, denied, is_possible = {}, {}, False
    for options in claims:
        found = [outcomes[one.query, bearer] for one in options]
        is_particular = options[0].weight is _ONE_FACT
        is_possible |= any(isinstance(one, Finding) or (is_particular and not one.ruled_out) for one in found)
        if True in map(_truth, found):
            borne_out[options[0].query] = options[0]
        elif _truth(found[0]) is False and options[0].is_sure:
            denied[options[0].query] = options[0]
    kinds = [options[0] for options in claims if options[0].identifies and options[0].weight is Weight.KIND]
    is_of_kind = not kinds or any(one.weight is Weight.KIND for one in borne_out.values())
    is_described = is_of_kind and not any(one.identifies for one in denied.values())
    return _Fit(bearer, sum(one.weight for one in borne_out.values()), len(denied), is_described, is_possible)


def _is_meant(fit: _Fit, claims: Sequence[Alternatives], sentences: int) -> bool:
    """Whether the text is about this bearer, and not about a namesake that the source lacks.

    Each denial must be outweighed by a fact that is borne out. Fame counts for two such facts, but only for
    one if a person is spoken of at length, as people share their names most.
    """
    subject = claims[0][0].subject
    is_person = "person" in subject.traits.categories
    fame = (1 if is_person and sentences > 1 else 2) if _is_famous(fit.bearer, subject) else 0
    doubts = fit.denials or int(not fit.is_described and not fit.support)
    return fit.support + _ONE_FACT * fame * fit.is_described >= _ONE_FACT * doubts


def _is_famous(bearer: Candidate, name: Referent) -> bool:
    """By this name. A surname alone takes more fame, and no fame makes every Paul the apostle."""
    if "person" not in name.traits.categories or " " in name.key:
        return bearer.sitelinks >= _FAMOUS
    is_first_name = name_key(name.traits.label).partition(" ")[0] == name.key
    return not is_first_name and bearer.sitelinks >= KNOWN_BY_ONE_NAME


def _verdict(
    options: Alternatives,
    fits: Mapping[_Name, list[_Fit]],
    trusted: set[_Name],
    outcomes: Outcomes,
) -> Decided | None:
    for claim in options:
        best = fits[claim.subject.candidates][0]
        outcome = outcomes[claim.query, best.bearer]
        if isinstance(outcome, Finding) and outcome.value:
            is_known = claim.subject.candidates in trusted or best.support >= _ONE_FACT + (
                claim.weight < _ONE_FACT
            )
            return Decided(claim, best.bearer, outcome) if is_known else None
    claim = options[0]
    best, *others = fits[claim.subject.candidates]
    outcome = outcomes[claim.query, best.bearer]
    if not (isinstance(outcome, Finding) and claim.is_sure and claim.subject.candidates in trusted):
        return None
    has_rival = any(_may_be_meant(other, best, outcomes[claim.query, other.bearer]) for other in others)
    return None if has_rival else Decided(claim, best.bearer, outcome)


def _may_be_meant(other: _Fit, best: _Fit, outcome: Finding | Problem) -> bool:
    """Whether another bearer may be meant, and does not rule the claim out."""
    fits_as_well, is_as_known = other.support >= best.support, is_close(other.bearer, best.bearer)
    if isinstance(outcome, Finding):
        return bool(outcome.value) and (fits_as_well or is_as_known)
    return not outcome.ruled_out and fits_as_well and is_as_known


def denying(one: Decided, facts: Known) -> Iterator[Statement]:
    """The statements whose values could replace a contradicted claim's.

    There are none if they are about a minor work, as a namesake that the source lacks may be meant.
    """
    first, *_ = records = one.finding.records
    if first.subject != one.bearer.item and facts.sitelinks(first.subject) <= MINOR_SITELINKS:
        return
    test = one.claim.query.tests[0]
    if isinstance(test, In) and any(step.locating for step in test.term.steps):
        yield from [records[-1]] if records[-1].property in PLACE_PROPERTIES else ()
    else:
        yield from (record for record in records if record[:2] == first[:2])


def correction(statements: Sequence[Statement], typed: str, facts: Known) -> str:
    """A date is given no more finely than it was typed."""
    values = (
        Time(one.value.year) if isinstance(one.value, Time) and typed.isdigit() else one.value
        for one in statements
    )
    return " and ".join(dict.fromkeys(value_text(value, facts.item) for value in values))
