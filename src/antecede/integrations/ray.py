"""A Ray Data stage: rows of text in, the records of `antecede resolve` out."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any

from antecede.core.document import Document
from antecede.core.errors import AntecedeError
from antecede.core.known import KnownEntity, check_known
from antecede.core.resolver import Job, Scheme, Singletons
from antecede.formats.jsonl import from_record, to_record
from antecede.formats.records import Record
from antecede.integrations.lazy import LazyResolver
from antecede.models.catalogue import DEFAULT

try:
    import pyarrow as pa
    import ray
    from ray.data import ActorPoolStrategy, Dataset
except ImportError as error:
    raise AntecedeError(
        "This needs Ray Data. Install the ray extra: in a checkout, pip install '.[ray]'."
    ) from error

__all__ = ["resolve"]

_INPUT = ("id", "genre", "text", "sentences", "speakers")
_ROWS_A_BATCH = 64


def resolve(
    dataset: Dataset,
    model: str | os.PathLike[str] = DEFAULT,
    *,
    actors: int | None = None,
    threads: int = 1,
    device: str = "cpu",
    singletons: Singletons = "drop",
    scheme: Scheme = "ontonotes",
    threshold: float = 0.0,
    known: Iterable[KnownEntity] = (),
    rewrite: bool = False,
    keep_going: bool = False,
) -> Dataset:
    """The dataset with one output record for each row, lazily.

    Each actor loads one model, and takes `threads` CPUs and, for cuda, one GPU. Without `actors`,
    their number grows with the cluster. With `keep_going`, a bad row gets its fault as `error`.
    """
    resolver = LazyResolver(
        model, device, threads, singletons, scheme, threshold, check_known(known)
    )
    if actors is not None and (not isinstance(actors, int) or actors < 1):
        raise AntecedeError(f"actors must be a whole number from 1 up, not {actors!r}.")
    if device != "cpu" and not (device == "cuda" and ray.cluster_resources().get("GPU")):
        from antecede.models.runtime import check_device

        # Ray would wait for ever for a GPU.
        check_device(device)
        raise AntecedeError("The device is cuda, but Ray has no GPU. Add one, or use cpu.")
    return dataset.map_batches(
        _Antecede,
        fn_constructor_args=(resolver, rewrite, keep_going),
        batch_format="pyarrow",
        batch_size=_ROWS_A_BATCH,
        compute=ActorPoolStrategy(size=actors),
        num_cpus=threads,
        num_gpus=int(device == "cuda"),
    )


class _Antecede:
    """One actor. It keeps nothing between batches, so Ray can run a lost batch again."""

    def __init__(self, resolver: LazyResolver, rewrite: bool, keep_going: bool) -> None:
        self._resolver, self._rewrite, self._keep_going = resolver, rewrite, keep_going

    def __call__(self, table: pa.Table) -> pa.Table:
        given = [name for name in _INPUT if name in table.column_names]
        if not {"text", "sentences"} & set(given):
            raise AntecedeError(
                f'The dataset needs a column "text" or "sentences". It has {table.column_names}.'
            )
        records = self._records(table.select(given).to_pylist())
        types = {"text": pa.string(), "entities": _entities_type(heads="sentences" in given)}
        if self._rewrite:
            types["rewritten"] = pa.string()
        if self._keep_going:
            types["error"] = pa.string()
        columns = {"id": pa.nulls(len(table), pa.string())} | {name: table[name] for name in given}
        for name, kind in types.items():
            columns[name] = pa.array([record.get(name) for record in records], kind)
        if meta := _meta(table.drop_columns(given)):
            columns["meta"] = pa.table(meta).to_struct_array()
        return pa.table(columns)

    def _records(self, rows: list[Record]) -> list[Record]:
        records: list[Record] = [{} for _ in rows]
        documents: dict[int, Document] = {}
        for index, row in enumerate(rows):
            try:
                documents[index] = Job.checked(from_record(row, gold=False).document).document
            except AntecedeError as error:
                if not self._keep_going:
                    raise AntecedeError(
                        f"The row with id {row.get('id')!r}: {error} "
                        "keep_going=True goes on past bad rows."
                    ) from None
                records[index] = {"error": str(error)}
        for index, result in zip(documents, self._resolver.pipe(documents.values()), strict=True):
            records[index] = to_record(result)
            if self._rewrite:
                records[index]["rewritten"] = result.rewrite()
        return records


def _meta(others: pa.Table) -> dict[str, Any]:
    """The fields of the table's own `meta`, and its other columns, each with its type."""
    columns = dict(zip(others.column_names, others.columns, strict=True))
    if "meta" in columns and pa.types.is_struct(columns["meta"].type):
        own = columns.pop("meta")
        return dict(zip((field.name for field in own.type), own.flatten(), strict=True)) | columns
    return columns


def _entities_type(heads: bool) -> pa.DataType:
    """Stated in full, since a batch without entities would give Arrow nothing to infer it from."""
    mention = {
        "start": pa.int64(),
        "end": pa.int64(),
        "text": pa.string(),
        "kind": pa.string(),
        "confidence": pa.float64(),
    }
    if heads:
        mention["head"] = pa.list_(pa.int64())
    mentions = pa.list_(pa.struct(mention))
    return pa.list_(pa.struct({"name": pa.string(), "type": pa.string(), "mentions": mentions}))
