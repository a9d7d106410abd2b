"""Ranking on a real endpoint gives what it gives on the same facts in memory."""

from contextlib import closing

from onefact.sources.live import open_live
from tests.live.conftest import serve
from tests.ranking.test_answers import RANKED
from tests.ranking.world import MORE, pipeline
from tests.reading.world import source_with


def shown(result):
    return (result.answer, result.confidence, result.unread) if result else result.reason


def test_an_endpoint_ranks_as_a_store_does(tmp_path):
    with (
        serve(tmp_path, source_with(MORE).facts) as address,
        closing(open_live(endpoint=address, cache_dir=tmp_path / "cache")) as source,
    ):
        live = [trace.result for trace in pipeline(source=source).read(list(RANKED))]
    # An endpoint counts as crowded, so it doubts a minor name that a small store would trust.
    local = [trace.result for trace in pipeline(source=source_with(MORE, crowded=True)).read(list(RANKED))]
    assert [shown(one) for one in live] == [shown(one) for one in local]
    assert sum(map(bool, live)) >= len(RANKED) - 1
