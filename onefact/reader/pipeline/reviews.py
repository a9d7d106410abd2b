"""Reviews a text a batch of passages at a time, so that time and memory grow in step with its length."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from onefact.linking import Sentence
from onefact.model import MarkedCheck, Review, Stretch, Verdict
from onefact.reader.decision import reviewing
from onefact.reader.decision.results import Results
from onefact.reader.decision.verdicts import detail_of
from onefact.reader.discourse import references
from onefact.reader.discourse.documents import Passage, passages_of
from onefact.reader.discourse.scenes import Discourse
from onefact.reader.english import gates
from onefact.reader.english.chart import TooManyReadings
from onefact.reader.english.prose import claims_in, prose_lookups, prose_sentence
from onefact.reader.executor import Facts, Resolver
from onefact.reader.logic.context import Context
from onefact.reader.logic.forms import Holds, Named
from onefact.reader.logic.scenes import Said
from onefact.reader.pipeline.stages import Pipeline
from onefact.sources import Candidate
from onefact.support.errors import InputError

MAX_CHARACTERS = 1_000_000
_BATCH = 200


class _Read(NamedTuple):
    passage: Passage
    sentence: Sentence
    said: Said


def review(pipeline: Pipeline, text: str) -> Review:
    if not isinstance(text, str):
        raise InputError(f"A text must be a string, not {type(text).__name__}.")
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"The text has over {MAX_CHARACTERS:,} characters. Review it in parts.")
    discourse, passages = Discourse(), passages_of(text)
    claims: dict[tuple[object, ...], MarkedCheck] = {}
    is_checked: dict[tuple[int, int], bool] = {}
    while batch := list(islice(passages, _BATCH)):
        facts = pipeline.new_facts()
        read = list(_proposed(pipeline, batch, discourse, facts))
        for passage, checks in zip(batch, _checked(pipeline, read, facts), strict=True):
            claims |= {(one.start, one.end, one.records[0]): one for one in checks}
            is_checked[passage.span] = is_checked.get(passage.span, False) or bool(checks)
    return Review(
        text=text,
        claims=tuple(sorted(claims.values(), key=lambda one: (one.start, one.end))),
        unchecked=tuple(Stretch(*span) for span, checked in is_checked.items() if not checked),
        source=pipeline.source.info.kind,
    )


def _proposed(
    pipeline: Pipeline, batch: Sequence[Passage], discourse: Discourse, facts: Facts
) -> Iterator[_Read]:
    sentences = [_sentence(pipeline, passage) for passage in batch]
    names = list(map(references.names_in, sentences, pipeline.link(sentences, prose_lookups)))
    traits = pipeline.traits([one.candidates for some in names for one in some], facts)
    for passage, sentence, own in zip(batch, sentences, names, strict=True):
        scene = discourse.scene(passage, sentence, own, traits)
        try:
            said = claims_in(pipeline.vocabulary()[0].chart(sentence, [], Context()), scene)
        except TooManyReadings:
            said = Said()
        discourse.advance(passage, sentence, scene, said)
        yield _Read(passage, sentence, reviewing.of_another_time(said) if passage.is_dated else said)


def _sentence(pipeline: Pipeline, passage: Passage) -> Sentence:
    """The passage's words; none if it is not to be read. An endpoint hears nothing of the writer's own."""
    is_readable = passage.is_asserted and not gates.too_long(passage.excerpt.text)
    sentence = prose_sentence(passage.excerpt.text if is_readable else "")
    is_private = pipeline.source.info.kind == "live" and gates.private_word(sentence)
    return prose_sentence("") if is_private else references.with_plain_pronouns(sentence)


def _checked(pipeline: Pipeline, read: Sequence[_Read], facts: Facts) -> list[list[MarkedCheck]]:
    resolver = Resolver(facts, pipeline.full_policy, pipeline.source.info)
    claims = (claim for one in read for options in one.said.claims for claim in options)
    trials = list(
        {
            (one.query, bearer): None
            for one in claims
            for bearer in one.subject.candidates[: reviewing.MAX_BEARERS]
        }
    )
    attempts = pipeline.settle([partial(resolver.resolve, _about(*trial)) for trial in trials], facts)
    outcomes = {trial: attempt.outcome for trial, attempt in zip(trials, attempts, strict=True)}
    decided = reviewing.decided([one.said.claims for one in read], outcomes)
    results = pipeline.results(facts)
    tasks = [partial(_marked, one, some, results) for one, some in zip(read, decided, strict=True)]
    return pipeline.settle(tasks, facts)


def _about(query: Holds, bearer: Candidate) -> Holds:
    assert isinstance(query.member, Named)
    return replace(query, member=replace(query.member, candidates=(bearer,), complete=True))


def _marked(read: _Read, decided: Sequence[reviewing.Decided], results: Results) -> list[MarkedCheck]:
    checks = []
    for one in decided:
        claim, finding = one.claim, one.finding
        verdict = Verdict.SUPPORTED if finding.value else Verdict.CONTRADICTED
        denying = [] if finding.value else list(reviewing.denying(one, results.facts))
        if not (finding.value or denying):
            continue
        # Where the other side's record denies it, the subject's words are the ones to replace.
        is_turned = bool(denying) and finding.records[0].subject != one.bearer.item
        if is_turned and not claim.subject_at:
            continue
        at = claim.subject_at if is_turned and claim.subject_at else claim.value_at
        start, end = read.passage.excerpt.locate(read.sentence, *at)
        records = tuple(map(results.record, dict.fromkeys(finding.records)))
        checks.append(
            MarkedCheck(
                claim=claim.wording.format(
                    results.facts.label(one.bearer.item) or claim.subject.traits.label
                ),
                verdict=verdict,
                records=records,
                detail=detail_of(verdict, records[0]),
                source=results.source.kind,
                start=start,
                end=end,
                correction=reviewing.correction(denying, read.sentence.quote(*at), results.facts) or None,
            )
        )
    return checks
