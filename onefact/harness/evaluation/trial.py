"""A setup and its questions, loaded and hashed, before any question is asked."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import msgspec

from onefact.harness.digests import digest, questions_digest
from onefact.harness.evaluation import advice
from onefact.harness.evaluation.declining import LOW_CONFIDENCE, declined_if_unsure
from onefact.harness.evaluation.entrants import Entrant, file_entrant, function_entrant, reader_entrant
from onefact.harness.evaluation.hashes import (
    RANKING_POLICY,
    harness_files,
    public_address,
    ranker_files,
    reader_files,
)
from onefact.harness.evaluation.marking import Marker
from onefact.harness.evaluation.prediction_file import read_predictions, refuse_golds_as_predictions
from onefact.harness.evaluation.predictions import REFUSED, Prediction
from onefact.harness.evaluation.rows import Row
from onefact.harness.evaluation.setup import Setup, StrPath
from onefact.harness.questions import Question, QuestionSet
from onefact.harness.scoring import Judging
from onefact.harness.user_code import load_callable
from onefact.model import Reason
from onefact.sources import Source
from onefact.support.errors import InputError

_LIVE_BATCH, _LOCAL_BATCH = 20, 256
_REFUSALS = (REFUSED, Reason.PRIVATE.value)


class Trial:
    def __init__(
        self, setup: Setup, question_set: QuestionSet, questions: Sequence[Question], source: Source | None
    ) -> None:
        self.source = source
        self._setup = setup
        self.judging = Judging(setup.scorer, setup.rule)
        self.entrants: list[Entrant] = []
        self.files: dict[str, dict[str, str]] = {}
        """The files behind those hashes that cover several."""
        self.hashes = {"questions": questions_digest(questions), "scorer": self.judging.scorer.digest}
        self.files_with_errors: list[StrPath] = []
        self.notes: list[str] = []
        """Advice on the files of predictions."""
        if self.judging.rule:
            self.hashes["rule"] = self.judging.rule.digest
        self._cover("harness", harness_files())
        if source is not None:
            self.hashes |= source_hash(source)
            # The rule reads its facts through the reader's code, so that counts for other systems too.
            self._cover("reader", reader_files())
            if setup.own_policies:
                self._add_policies(setup, source)
        for name in setup.readers:
            function, files = load_callable(name)
            self._cover(f"system {name}", files)
            self.entrants.append(function_entrant(name, function))
        for path in setup.predictions:
            name = Path(path).name
            refuse_golds_as_predictions(question_set, Path(path), setup.prediction_column)
            predictions = self._read(f"system {name}", path, questions, setup.prediction_column)
            self.entrants.append(file_entrant(name, predictions))
            said = [(question, self._as_given(prediction)) for question, prediction in predictions.items()]
            self.notes += [f"{name}: {note}" for note in self.advice(said)]
        self._core = self._read("core", setup.core, questions) if setup.core else {}

        names = [entrant.name for entrant in self.entrants]
        if twice := [name for name in names if names.count(name) > 1]:
            raise InputError(f"Two of the systems are named {twice[0]}. Give it once, or rename its file.")

    def _add_policies(self, setup: Setup, source: Source) -> None:
        from onefact.allowlists import load_allowlist
        from onefact.reader import reader_over

        self.hashes["allowlist"] = load_allowlist(setup.allowlist).fingerprint
        if RANKING_POLICY in setup.own_policies:
            self.hashes["ranker"] = digest(ranker_files(self.files["reader"]))
        size = _LIVE_BATCH if source.info.kind == "live" else _LOCAL_BATCH
        for policy in setup.own_policies:
            reader = reader_over(
                source,
                policy=policy,
                allowlist=setup.allowlist,
                exact=setup.exact,
                min_confidence=setup.min_confidence,
                today=setup.today,
            )
            self.entrants.append(reader_entrant(policy, reader, size))

    def _cover(self, name: str, files: dict[str, str]) -> None:
        self.files[name], self.hashes[name] = files, digest(files)

    def _read(
        self, name: str, path: StrPath, questions: Sequence[Question], column: str | None = None
    ) -> Mapping[Question, Prediction]:
        predictions = read_predictions(Path(path), questions, column)
        self.hashes[name] = digest(msgspec.to_builtins([predictions[q] for q in questions]))
        if any(prediction.status == "error" for prediction in predictions.values()):
            self.files_with_errors.append(path)
        return predictions

    def batches(self, entrant: Entrant, questions: Sequence[Question]) -> Iterator[list[Row]]:
        """Ask and judge, in order. Raises `SourceUnavailable` at the first question that cannot be read."""
        for start in range(0, len(questions), entrant.batch_size):
            batch = questions[start : start + entrant.batch_size]
            settled = [self._settled_by_core(question) for question in batch]
            asked = iter(entrant.predict([q for q, own in zip(batch, settled, strict=True) if own is None]))
            pairs = [(q, own or self._as_given(next(asked))) for q, own in zip(batch, settled, strict=True)]
            marker = Marker(pairs, self.judging, self.source)
            rows = (
                msgspec.structs.replace(marker.row(*pair), by_core=own is not None)
                for pair, own in zip(pairs, settled, strict=True)
            )
            # A user's judge may be slow, costly or fail, so each of its verdicts is kept as it comes.
            yield from ([row] for row in rows) if self.judging.is_users else [list(rows)]

    def advice(self, pairs: Sequence[tuple[Question, Prediction | Row]]) -> list[str]:
        """What could make the figures of these answers mislead."""
        answers = [each for _, each in pairs]
        notes = [
            *advice.on_wording(answers, self._setup.scorer),
            *advice.on_answers(pairs, has_facts=self.source is not None),
        ]
        is_unused = all(each.confidence is None and each.reason != LOW_CONFIDENCE for each in answers)
        if self._setup.min_confidence and is_unused:
            notes.append("No answer has a number as its `confidence`, so --min-confidence declines none.")
        return notes

    def _as_given(self, prediction: Prediction) -> Prediction:
        setup = self._setup
        return declined_if_unsure(prediction, min_confidence=setup.min_confidence, dont_know=setup.dont_know)

    def _settled_by_core(self, question: Question) -> Prediction | None:
        own = self._core.get(question)
        return own if own and (own.status != "declined" or own.reason in _REFUSALS) else None


def source_hash(source: Source) -> dict[str, str]:
    info = source.info
    if info.fingerprint is None:
        return {"endpoint": digest(public_address(info.location))}
    return {info.kind: info.fingerprint}
