"""The learned step of the `likely` policy: rank looser readings of the questions that were declined."""

from importlib.util import find_spec

from onefact.support.errors import InputError

if find_spec("numpy") is None:
    raise InputError("The \"likely\" policy needs NumPy. Install it with: pip install 'onefact[likely]'")

from onefact.reader.ranking.pipeline import RankedPipeline

__all__ = ["RankedPipeline"]
