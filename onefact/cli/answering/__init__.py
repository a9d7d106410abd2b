"""Turns a file of questions or claims into JSON Lines, in chunks that can run in parallel and be resumed."""

from onefact.cli.answering.command import run_file
from onefact.cli.answering.inputs import Entry, Input, claims_in
from onefact.cli.answering.tasks import ASKING, CHECKING

__all__ = ["ASKING", "CHECKING", "Entry", "Input", "claims_in", "run_file"]
