"""Where facts come from. Each source is imported by its own module, so that only the one in use is loaded."""

from onefact.sources.protocol import (
    Candidate,
    Edge,
    NameKind,
    Namesakes,
    Source,
    SourceInfo,
    Span,
    Statements,
)

__all__ = ["Candidate", "Edge", "NameKind", "Namesakes", "Source", "SourceInfo", "Span", "Statements"]
