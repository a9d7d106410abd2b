"""Words a result for a model: short, and with advice that a model can follow."""

import json
import re
from collections.abc import Iterator
from itertools import accumulate, takewhile
from typing import Any, TypeAlias

from onefact.reader.decision.wording import NOTES
from onefact.support.data import data_beside

Json: TypeAlias = dict[str, Any]

TEXTS = data_beside(__file__, "tools.toml")
_NOT_FOR_MODELS = ("statement_id", "revision")
_SETTINGS = re.compile(rf' (?:Only the|The) "\w+" policy [^.]*\.| {re.escape(NOTES["starter"])}')
_MAX_ECHO = 2_000
_MAX_PROFILE_BYTES, _MAX_VALUES, _MAX_UNSHOWN, _MAX_RIVALS = 1_700, 3, 15, 2
_MAX_CLAIMS = 30


def for_host(result: Json) -> Json:
    """The result, less any huge argument that it echoes and any advice on settings that a model lacks."""
    return {key: _cleaned(value, key) for key, value in result.items()}


def _cleaned(value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        return for_host(value)
    if isinstance(value, list | tuple):
        return type(value)(map(_cleaned, value))
    if isinstance(value, str):
        text = _SETTINGS.sub("", value) if key == "detail" else value
        return text if len(text) <= _MAX_ECHO else f"{text[: _MAX_ECHO // 10]}…"
    return value


def text_for_model(result: Json) -> str:
    """The result as JSON, less its empty fields and those that only a program can use."""
    match result["status"]:
        case "described":
            result = _profile(result)
        case "reviewed":
            result = _review(result)
        case "declined":
            result = result | {"next": TEXTS["next"].get(result["reason"], TEXTS["next"]["other"])}
    return json.dumps(_trimmed(result), ensure_ascii=False, separators=(",", ":"))


def _trimmed(value: Any) -> Any:
    if isinstance(value, dict):
        kept = (key for key in value if key not in _NOT_FOR_MODELS and value[key] not in (None, [], ()))
        return {key: _trimmed(value[key]) for key in kept if key != "at_least" or value[key]}
    return list(map(_trimmed, value)) if isinstance(value, list | tuple) else value


def _profile(profile: Json) -> Json:
    stated: dict[str, list[str]] = {}
    for record in profile["records"]:
        stated.setdefault(record["property_label"] or record["property"], []).append(_value(record))
    lines = [(name, "; ".join(values[:_MAX_VALUES])) for name, values in stated.items()]
    sizes = accumulate(len(json.dumps(line, ensure_ascii=False).encode()) for line in lines)
    shown = dict(lines[: len(list(takewhile(lambda size: size <= _MAX_PROFILE_BYTES, sizes)))])
    is_cut = (name for name in stated if name not in shown or len(stated[name]) > _MAX_VALUES)
    more = list(dict.fromkeys([*is_cut, *profile["more"]]))
    # A list that is cut says so in its own line, since `more` is itself cut.
    shown = {name: f"{text}; …" if name in more else text for name, text in shown.items()}
    unshown = [name for name in more if name not in shown][:_MAX_UNSHOWN]
    return profile | {
        "records": None,
        "statements": shown,
        "more": unshown,
        "rivals": profile["rivals"][:_MAX_RIVALS],
    }


def _value(record: Json) -> str:
    dates = ", ".join(f"{key} {record[key]}" for key in ("start", "end", "as_of") if record[key])
    return str(record["value_label"] or record["value"]) + (f" ({dates})" if dates else "")


def _review(review: Json) -> Json:
    def claims(verdict: str) -> Iterator[Json]:
        for one in review["claims"]:
            if one["verdict"] == verdict:
                yield {
                    "claim": one["claim"],
                    "correction": one["correction"],
                    "url": one["records"][0]["url"],
                }

    found = {verdict: list(claims(verdict)) for verdict in ("contradicted", "supported")}
    return {
        "status": review["status"],
        **{verdict: some[:_MAX_CLAIMS] for verdict, some in found.items()},
        **{f"more_{verdict}": len(some[_MAX_CLAIMS:]) or None for verdict, some in found.items()},
        "unchecked_sentences": len(review["unchecked"]),
        "note": TEXTS["notes"]["review"],
    }
