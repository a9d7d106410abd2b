"""What the ranker knows of a candidate."""

import math
from collections.abc import Sequence
from typing import NamedTuple, get_args

from onefact.allowlists import Cardinality
from onefact.model import Value
from onefact.reader.english.loose import Account, kind_clues, word_clues
from onefact.reader.english.loose.names import overlap, span
from onefact.reader.english.vocabulary import head_kind
from onefact.reader.executor import Facts, properties
from onefact.reader.forms import Sort
from onefact.reader.ranking.candidates import Found
from onefact.reader.ranking.evidence import Evidence, gather
from onefact.reader.ranking.models import WordModels
from onefact.reader.ranking.proposals import Case, Proposal
from onefact.reader.ranking.vetoes import veto
from onefact.relations import stem
from onefact.sources.protocol import INSTANCE_OF, OBSCURE_SITELINKS
from onefact.text import name_key

_CLAIMS = ("Noun", "Partner", "OtherName", "Year", "Origin", "Descriptor")


class Candidate(NamedTuple):
    found: Found
    evidence: Evidence
    account: Account
    features: dict[str, float]
    """One that is absent counts as 0."""
    veto: str | None


def assess(case: Case, found: Found, words: WordModels, facts: Facts) -> Candidate:
    """The candidate with the features that do not depend on its rivals."""
    guess, evidence, step = found.proposal.guess, gather(found, facts), found.step
    steps = [guess.step, *(partner.guess.step for partner in found.partners)]
    signs = {
        position: max(words.signs.weight(clue, one) for one in steps)
        for position, clue in word_clues(guess.sketch, guess.name).items()
    }
    of_subject, of_value = (_describing(end, facts) for end in (found.subject.item, found.value))
    stems = list(map(stem, guess.sketch.sentence.words))
    backed = {position for position, word in enumerate(stems) if word in of_subject or word in of_value}
    changes = step.time != "fixed" and not step.locating
    account = Account(guess, evidence.read, backed, signs, [one.guess for one in found.partners], changes)
    features = {
        **_relation(case, found),
        **_subject(found, facts),
        **_value(found, words, facts),
        **_wording(case, account),
        **{f"confirmed {kind}": evidence.confirmed[kind] for kind in _CLAIMS},
        **{f"unknown {kind}": evidence.unknown[kind] for kind in _CLAIMS},
        "confirmed words": len(evidence.read),
        "backed by subject": sum(stems[position] in of_subject for position in account.unread),
        "backed by value": sum(stems[position] in of_value for position in account.unread),
        "best sign": max(signs.values(), default=0),
        "weakest sign": min((signs.get(position, 0) for position in account.unread), default=1),
    }
    return Candidate(found, evidence, account, features, veto(case.trace, found, evidence, account, facts))


def compare(case: Case, candidates: Sequence[Candidate]) -> list[Candidate]:
    """One candidate for each value, with the features that set it against the others."""
    by_value: dict[Value, list[Candidate]] = {}
    for candidate in candidates:
        by_value.setdefault(candidate.found.value, []).append(candidate)
    support = {value: sum(c.found.proposal.probability for c in same) for value, same in by_value.items()}
    best = []
    for value, same in by_value.items():
        refuted = {one.found.subject.item for one in same if one.evidence.refuted}
        standing = [one for one in same if one.evidence.refuted or one.found.subject.item not in refuted]
        first = min(standing, key=lambda one: (one.veto is not None, not one.found.proposal.guess.phrase))
        elsewhere = [one.probability for one in case.proposals if one.values and value not in one.values]
        first.features.update(
            {
                "support": support[value],
                "rival support": max(
                    (total for other, total in support.items() if other != value), default=0
                ),
                "rival proposal": max(elsewhere, default=0),
                "rival values": len(by_value) - 1,
                "rival by same step": any(_disagrees(one, first) for one in case.proposals),
                "best proposal": case.proposals[0].probability,
            }
        )
        # "Who wrote Dracula and Frankenstein?"
        is_two = first.features["rival by same step"] and first.account.is_one_of_a_list
        best.append(first._replace(veto=first.veto or "second question") if is_two else first)
    return best


def _disagrees(proposal: Proposal, candidate: Candidate) -> bool:
    """Whether the candidate's own step leads elsewhere from another of the question's names."""
    own = candidate.found.proposal.guess
    is_other = proposal.guess.step == own.step and not overlap(span(proposal.guess.name), span(own.name))
    return is_other and bool(proposal.values) and candidate.found.value not in proposal.values


def _describing(value: Value, facts: Facts) -> set[str]:
    """The stems of an item's label and description, and of the labels of its classes, callings and genres."""
    if not isinstance(value, str) or not (item := facts.item(value)):
        return set()
    kinds = facts.statements(value, (INSTANCE_OF, *properties.CALLINGS, *properties.GENRES))
    texts = [item.label, item.description, *(facts.label(s.value) for s in kinds if isinstance(s.value, str))]
    return {stem(word) for text in texts if text for word in name_key(text).split()}


def _relation(case: Case, found: Found) -> dict[str, float]:
    proposal, step = found.proposal, found.step
    phrase, name = proposal.guess.phrase, proposal.guess.name
    held = sum(one.probability for one in case.proposals if one.values and one.guess.name is name)
    return {
        "probability": proposal.probability,
        "share": proposal.share,
        "share of held": proposal.probability / held,
        "partner probability": max((partner.probability for partner in found.partners), default=0),
        "phrase words": len(phrase.where) if phrase else 0,
        "forward": step.forward,
        "changes": step.time != "fixed",
        "cardinality": get_args(Cardinality).index(step.values),
        "stated values": proposal.fewest,
        f"answer {step.answer}": 1,
        f"step {proposal.guess.step}": 1,
    }


def _subject(found: Found, facts: Facts) -> dict[str, float]:
    name, subject = found.proposal.guess.name, found.subject
    others = [one.sitelinks for one in name.candidates if one.item != subject.item]
    return {
        "subject sitelinks": subject.sitelinks,
        # On all of Wikidata nearly every name has an obscure bearer, so none counts as one.
        "subject lead": math.log((subject.sitelinks + 1) / (max([*others, OBSCURE_SITELINKS]) + 1)),
        "name kind": subject.kind,
        "subject is best known": subject == name.candidates[0],
        "name letters": len(name.span.key),
        "name words": name.end - name.start,
        "name quoted": found.proposal.guess.sketch.sentence.is_quoted(name.end - 1),
        "subject is person": "person" in facts.categories(subject.item),
        "subject is place": "place" in facts.categories(subject.item),
    }


def _value(found: Found, words: WordModels, facts: Facts) -> dict[str, float]:
    value, sketch = found.value, found.proposal.guess.sketch
    item = facts.item(value) if isinstance(value, str) else None
    classes = (
        [str(s.value) for s in facts.described(item.id, INSTANCE_OF)] if item else [type(value).__name__]
    )
    chances = words.kinds.softmax([kind_clues(sketch)])[0]
    columns = [words.kinds.columns[one] for one in classes if one in words.kinds.columns]
    return {
        "value sitelinks": item.sitelinks if item else -1,
        "kind fit": float(chances[columns].max() / chances.max()) if columns else -1,
    }


def _wording(case: Case, account: Account) -> dict[str, float]:
    sketch, name = case.sketch, account.guess.name
    asking = sketch.asking
    return {
        "unread": len(account.unread),
        "loose": len(account.loose),
        "loose share": len(account.loose) / sketch.chart.size,
        "loose on answer": len(account.on_answer),
        "loose on subject": len(account.on_subject),
        "loose on path": len(account.on_path),
        "loose in names": len(account.named),
        "loose in list": account.is_one_of_a_list,
        "loose in quotes": sum(map(sketch.sentence.is_quoted, account.loose)),
        "loose elsewhere": len(account.elsewhere),
        "loose before name": sum(position < name.start for position in account.elsewhere),
        "name opens": name.start == 0,
        "name in asked": name.start in asking.phrase,
        "unread relations": len(account.other_relations),
        "unread selectors": len(account.selectors),
        "spare words": account.spare_words,
        "distance": max(name.start - asking.words.stop, asking.position - name.end),
        "name first": name.start < asking.position,
        "cased": sketch.sentence.cased,
        "past": sketch.past,
        "complement": asking.is_complement,
        "asks kind": bool(sketch.head and head_kind(sketch.head)),
        "asks who": asking.sort is Sort.AGENT,
        "asks where": asking.sort is Sort.PLACE,
    }
