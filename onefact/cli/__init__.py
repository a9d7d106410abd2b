"""The `onefact` command: one thin module a command, each with a Typer `app`."""

from onefact.cli.app import main

__all__ = ["main"]
