"""From words to parses. Nothing here reads a fact."""

from onefact.reader.grammar.chart import Chart, TooManyReadings
from onefact.reader.grammar.questions import parses

__all__ = ["Chart", "TooManyReadings", "parses"]
