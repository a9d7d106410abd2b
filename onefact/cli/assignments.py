"""Options of the form NAME=VALUE."""

from onefact.support.errors import InputError


def assignments(option: str, typed: list[str] | None) -> dict[str, str]:
    values: dict[str, str] = {}
    for text in typed or []:
        name, _, value = (part.strip() for part in text.partition("="))
        if not name or not value:
            raise InputError(f"{option} {text!r} lacks a name or a value. Write {option} NAME=VALUE.")
        if values.setdefault(name, value) != value:
            raise InputError(f"{option} gives {name} two values. Keep one.")
    return values
