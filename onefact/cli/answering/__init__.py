"""Answers a whole set of questions as JSON Lines, in chunks that can run in parallel and be resumed."""

from onefact.cli.answering.batch import Totals, answer_all
from onefact.cli.answering.chunks import reader_identity
from onefact.cli.answering.output import Checkpoints, open_output

__all__ = ["Checkpoints", "Totals", "answer_all", "open_output", "reader_identity"]
