"""Rewrites the names of the properties that a live reader knows without asking, from the extract's store."""

import argparse
import json
from contextlib import closing
from pathlib import Path

from benchmarks import common
from benchmarks.live_graphs import WatchedStore
from onefact.reader import reader_over
from onefact.sources.live import properties

HEADER = """\
# Wikidata's label and aliases (CC0) for each property that the default reader names, so that a live
# reader need not download them. `python -m benchmarks.live_properties` rewrites this file.
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    common.add_store_option(parser)
    with common.extract_store(parser.parse_args().store) as store, closing(WatchedStore(store)) as source:
        reader_over(source, policy="full").ask("Who directed Jaws?")
        named = source.properties({key for key in source.touched if key[0] == "P"})
    lines = (
        f"{key} = {json.dumps([named[key].label, *named[key].aliases], ensure_ascii=False)}\n"
        for key in sorted(named, key=lambda key: int(key[1:]))
    )
    Path(properties.__file__).with_suffix(".toml").write_text(HEADER + "".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
