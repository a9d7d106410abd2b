"""Rows from Parquet files and from the `datasets` library, which are imported only here."""

from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from typing import Any

from onefact.support.errors import InputError, SourceUnavailable
from onefact.support.tables import Column, Row
from onefact.support.tables.rows import locate, missing_columns


def parquet_rows(path: str, columns: Sequence[Column]) -> Iterator[Row]:
    parquet, arrow = _extra("pyarrow.parquet"), _extra("pyarrow")
    try:
        with parquet.ParquetFile(path) as file:
            wanted = _wanted(path, columns, file.schema_arrow.names)
            batches = file.iter_batches(batch_size=1000, columns=sorted(set(wanted.values())))
            yield from _rows(path, wanted, (record for batch in batches for record in batch.to_pylist()))
    except (arrow.ArrowException, OSError) as error:
        raise InputError(
            f"Cannot read {path} as Parquet: {error}. Check the path, or copy it again."
        ) from None


def hub_rows(
    name: str, columns: Sequence[Column], *, config: str | None, split: str | None, revision: str | None
) -> Iterator[Row]:
    datasets = _extra("datasets")
    try:
        # Not streamed: leaving a Parquet stream early can hang the interpreter at exit.
        loaded = datasets.load_dataset(name, config, split=split, revision=revision)
    except (ConnectionError, TimeoutError) as error:
        raise SourceUnavailable(f"Cannot reach the data set {name}: {error}. Try again later.") from None
    except Exception as error:  # the library's errors have no common base
        raise InputError(
            f"Cannot load the data set {name}: {error}. Check its name, --config, --split and --revision."
        ) from None
    if split is None:
        if len(loaded) != 1:
            raise InputError(f"{name} has the splits {', '.join(map(str, loaded))}. Choose one with --split.")
        (loaded,) = loaded.values()
    wanted = _wanted(name, columns, loaded.column_names)
    batches = loaded.select_columns(sorted(set(wanted.values()))).with_format("arrow").iter(batch_size=1000)
    yield from _rows(name, wanted, (record for batch in batches for record in batch.to_pylist()))


def _extra(module: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        raise InputError(
            "Parquet files and hub data sets need an extra. Run: pip install 'onefact[datasets]'"
        ) from None


def _wanted(source: str, columns: Sequence[Column], names: Sequence[str]) -> dict[str, str]:
    if error := missing_columns(source, columns, names):
        raise error
    return {column: names[position] for column, position in locate(columns, names).items()}


def _rows(source: str, wanted: dict[str, str], records: Iterable[dict[str, Any]]) -> Iterator[Row]:
    for number, record in enumerate(records, 1):
        yield Row(source, number, {column: record[name] for column, name in wanted.items()})
