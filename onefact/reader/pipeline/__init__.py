"""Hands values from each stage to the next. All I/O happens here."""

from onefact.reader.pipeline.stages import Pipeline

__all__ = ["Pipeline"]
