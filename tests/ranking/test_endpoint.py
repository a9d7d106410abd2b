"""Ranking on a real endpoint gives what it gives on the same facts in memory."""

from contextlib import closing

from onefact.sources.live import open_live
from tests.live.conftest import serve
from tests.ranking.test_answers import RANKED
from tests.ranking.world import MORE, ask, pipeline
from tests.reading.world import source_with


def test_an_endpoint_ranks_as_a_store_does(tmp_path):
    with (
        serve(tmp_path, source_with(MORE).facts) as address,
        closing(open_live(endpoint=address, cache_dir=tmp_path / "cache")) as source,
    ):
        live = [trace.result for trace in pipeline(source=source).read(list(RANKED))]
    assert [result.answer for result in live] == list(RANKED.values())
    assert [(one.confidence, one.unread) for one in live] == [
        (one.confidence, one.unread) for one in map(ask, RANKED)
    ]
