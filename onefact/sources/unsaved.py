"""The one error that the reader must tell from an outage. It stands alone so as to load no network code."""

from onefact.support.errors import SourceUnavailable


class NotSaved(SourceUnavailable):
    """The cache or recording lacks a reply. The other questions of the batch may not need it."""
