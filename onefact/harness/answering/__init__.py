"""Answers a whole set of questions as JSON Lines, in chunks that can run in parallel and be resumed."""

from onefact.harness.answering.batch import Totals, answer_all
from onefact.harness.answering.chunks import reader_identity
from onefact.harness.answering.output import Checkpoints, open_output

__all__ = ["Checkpoints", "Totals", "answer_all", "open_output", "reader_identity"]
