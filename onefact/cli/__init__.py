"""The `onefact` command: thin modules of commands, each with a Typer `app`."""

from onefact.cli.app import main

__all__ = ["main"]
