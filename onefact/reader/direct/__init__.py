"""`link`, `lookup` and `describe`: the calls that take names and ids, and so need no grammar."""

from onefact.reader.direct.lookups import lookup
from onefact.reader.direct.profiles import describe
from onefact.reader.direct.subjects import link

__all__ = ["describe", "link", "lookup"]
