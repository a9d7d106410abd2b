"""`store fetch` from a stand-in API that serves the extract, and its store's answers beside the extract's."""

import argparse
import gzip
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import Any

import msgspec

from benchmarks import common
from benchmarks.live import extract_sitelinks
from onefact import Answer, Reader
from onefact.allowlists import load_allowlist
from onefact.model import Result
from onefact.sources.fetch import fetch_store
from tests.store.entity_api import EntityApi

REQUESTS_A_MINUTE = 200


class _Id(msgspec.Struct):
    id: str


class Extract(Mapping[str, dict[str, Any]]):
    """The extract's records, each with a revision, and with as many sitelinks as its prominence says."""

    def __init__(self) -> None:
        with gzip.open(common.shared("wikidata/extract.json.gz")) as dump:
            lines = (line.rstrip(b",\n") for line in dump if line.startswith(b"{"))
            self._lines = {msgspec.json.decode(line, type=_Id).id: line for line in lines}
        self.sitelinks = extract_sitelinks()

    def __getitem__(self, key: str) -> dict[str, Any]:
        entity = {"lastrevid": 1} | msgspec.json.decode(self._lines[key])
        links = {site: link for site, link in (entity.get("sitelinks") or {}).items() if site == "enwiki"}
        count = self.sitelinks.get(key, len(entity.get("sitelinks") or ()))
        return entity | {"sitelinks": links | {f"wiki{n}": {"title": "-"} for n in range(count - len(links))}}

    def __iter__(self) -> Iterator[str]:
        return iter(self._lines)

    def __len__(self) -> int:
        return len(self._lines)


def outcome(whole: Result, fetched: Result, chosen: Collection[str]) -> str | None:
    if not isinstance(whole, Answer):
        return "answered, where the extract declines" if fetched else None
    if isinstance(fetched, Answer) and (whole.answer_id, whole.answer) != (fetched.answer_id, fetched.answer):
        return "another answer"
    link = whole.records[0]
    if link.subject not in chosen or link.subject == whole.answer_id:
        return "other items, or incoming statements: the same" if fetched else None
    return f"a chosen item's own statement: {'the same' if fetched else 'declined'}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    common.add_store_option(parser)
    parser.add_argument("--top", type=int, default=10_000)
    parser.add_argument("--policy", default="strict")
    parser.add_argument("--set", nargs="+", default=["triviaqa-dev", "freebaseqa", "webquestions-train"])
    parser.add_argument("--list", action="store_true", help="print the questions on which the two differ")
    options = parser.parse_args()
    questions = [row["question"] for name in options.set for row in common.development_rows(name)]
    extract = Extract()
    ranked = sorted(extract.sitelinks, key=lambda item: -extract.sitelinks[item])[: options.top]

    with common.scratch() as folder, common.extract_store(options.store) as whole:
        store, properties = folder / "fetched.db", load_allowlist(None).relations
        with EntityApi(extract, ranked) as api, common.timed() as cost:
            report = fetch_store(store, top=options.top, properties=properties, **api.options)
        size = store.stat().st_size
        results = []
        for path in (whole, store):
            with Reader.open(path, policy=options.policy) as reader:
                results.append(list(reader.ask_many(questions)))

    counts: Counter[str] = Counter()
    chosen = set(ranked)
    for pair in zip(*results, strict=True):
        if name := outcome(*pair, chosen):
            counts[name] += 1
            if options.list and not name.endswith("the same"):
                said = (one.answer if isinstance(one, Answer) else one.detail for one in pair)
                print(name, pair[0].question, *said, sep=" | ")
    rows = [
        ["Items in the store", f"{report.summary.items:,} ({size / 1e6:.0f} MB)"],
        ["Requests", f"{report.requests:,}"],
        [f"Minutes at {REQUESTS_A_MINUTE} a minute", f"{report.requests / REQUESTS_A_MINUTE:.1f}"],
        ["Time unpaced, the stand-in's included", cost],
        *([name.capitalize(), count] for name, count in sorted(counts.items())),
    ]
    title = f"--top {options.top}, {len(questions):,} questions, {options.policy}. {common.EXTRACT_NOTE}"
    common.print_table(title, ["", "Figure"], rows)


if __name__ == "__main__":
    main()
