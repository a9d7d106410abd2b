"""Turns a file of questions, claims or texts into JSON Lines, in parallel chunks that can be resumed."""

from onefact.cli.answering.command import run_file
from onefact.cli.answering.inputs import Entry, Input, claims_in, texts_in
from onefact.cli.answering.tasks import ASKING, CHECKING, REVIEWING

__all__ = ["ASKING", "CHECKING", "REVIEWING", "Entry", "Input", "claims_in", "run_file", "texts_in"]
