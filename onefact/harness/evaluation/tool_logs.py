"""Reads predictions from the logs of Inspect AI and the samples of lm-evaluation-harness."""

import math
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from onefact.harness.questions.fields import ID_NAMES, QUESTION_NAMES
from onefact.support.errors import InputError
from onefact.support.tables import Row
from onefact.support.tables.archives import zipped_json

PROMPT = "(prompt)"
"""The field for what Inspect sent, which holds the question and perhaps more."""

_UNEXPECTED = (AttributeError, IndexError, KeyError, TypeError, ValueError)


def inspect_archive_rows(path: Path) -> Iterator[Row]:
    """An .eval log is a zip archive, with a JSON file for each sample."""
    header: Any = next((part for _, part in zipped_json(path, re.compile(r"header\.json"))), {})
    for number, (_, sample) in enumerate(zipped_json(path, re.compile("samples/.+")), 1):
        yield from rows_of(Row(str(path), number, {"samples": [sample], "header": header}))


def is_from_a_tool(values: Mapping[str, Any]) -> bool:
    return values.keys() >= {"eval", "plan"} or values.keys() >= {"doc_id", "filtered_resps"}


def rows_of(row: Row) -> list[Row]:
    """The predictions in an Inspect log, or in a line of lm-evaluation-harness, under the usual names."""
    try:
        if "doc_id" in row.values:
            return [Row(row.source, row.line, _lm_eval_fields(row.values))]
        if (status := row.values.get("header", row.values).get("status", "success")) != "success":
            raise InputError(
                f"{row.source} did not finish ({status}). Complete it with `inspect eval-retry`."
            )
        return [Row(row.source, row.line, _inspect_fields(sample, row)) for sample in row.values["samples"]]
    except InputError:
        raise
    except _UNEXPECTED as error:
        raise InputError(
            f"{row.where}: the log's samples cannot be read ({type(error).__name__}: {error}). "
            "Log the samples, or export them as a table with `id` and `answer`."
        ) from None


def _inspect_fields(sample: Mapping[str, Any], row: Row) -> dict[str, Any]:
    if int(sample.get("epoch", 1)) != 1:
        raise InputError(
            f"{row.source} has several epochs, and so several answers to a question. Run one epoch."
        )
    sent = sample["input"]
    messages: Any = [{"role": "user", "content": sent}] if isinstance(sent, str) else sent
    asked = _text_of([message for message in messages if message["role"] == "user"][-1]["content"])
    fields = {"id": sample["id"], PROMPT: asked}
    if sample.get("error"):
        return fields | {"status": "error", "detail": "Inspect recorded an error"}
    choice: Any = next(iter(sample["output"]["choices"]), {"message": {"content": ""}})
    tokens = (choice.get("logprobs") or {}).get("content")
    return fields | {
        "prediction": _text_of(choice["message"]["content"]),
        "confidence": math.exp(min(sum(token["logprob"] for token in tokens), 0)) if tokens else None,
    }


def _text_of(content: Any) -> str:
    """A message's text, without its reasoning and images."""
    parts: Any = [{"type": "text", "text": content}] if isinstance(content, str) else content
    return "\n".join(part["text"] for part in parts if part["type"] == "text")


def _lm_eval_fields(sample: Mapping[str, Any]) -> dict[str, Any]:
    document, replies = sample["doc"], sample["filtered_resps"]
    text = next((document[name] for name in QUESTION_NAMES if isinstance(document.get(name), str)), None)
    own_id = next((document[name] for name in ("id", *ID_NAMES) if name in document), None)
    # `doc_id` counts from 0, and the rows of a set from 1.
    fields = {"id": int(sample["doc_id"]) + 1 if own_id is None and not text else own_id, "question": text}
    if isinstance(replies[0], str):
        return fields | {"prediction": replies[0]}
    # A multiple-choice task logs the likelihood of each choice.
    choices = [sample["arguments"][f"gen_args_{number}"]["arg_1"] for number in range(len(replies))]
    likelihoods = [float(reply[0]) for reply in replies]
    if len(set(choices)) < 2:
        raise ValueError("the task neither generates an answer nor chooses one")
    best = max(likelihoods)
    return fields | {
        "prediction": choices[likelihoods.index(best)],
        "confidence": 1 / sum(math.exp(likelihood - best) for likelihood in likelihoods),
    }
