"""The shipped models over the reading tests' invented facts."""

from functools import lru_cache

from onefact.reader.pipeline import Pipeline
from onefact.reader.ranking import RankedPipeline, models
from tests.reading.world import source_with

MORE = """
Q9206 = { label = "Copper Tide", P31 = "Q11424", P161 = ["Q9105", "Q9102"], P577 = 1990, sitelinks = 30 }
Q9207 = { label = "Night Ferry", P31 = "Q11424", P161 = ["Q9105", "Q9103"], P577 = 1995, sitelinks = 30 }
"""
LONG = "Who directed Undertow, a gloomy tale of smugglers that baffled the critics?"


def pipeline(facts=MORE, source=None, **options):
    return RankedPipeline(source or source_with(facts), policy="likely", **{"min_confidence": 0} | options)


@lru_cache(maxsize=4)
def _kept(facts):
    return pipeline(facts)


def ask(question, facts=MORE, **options):
    """With no threshold unless one is given, so that only a veto can decline."""
    return (pipeline(facts, **options) if options else _kept(facts)).read([question])[0].result


def vetoes(question, facts=MORE):
    """The veto on each value that the question's proposals reach."""
    ranked = _kept(facts)
    cases = list(ranked.cases(Pipeline.read(ranked, [question])).values())
    found = ranked.candidates(cases, models.load()[0], ranked.new_results().facts)
    return [candidate.veto for some in found for candidate in some]
