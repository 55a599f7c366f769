"""Writes the caller's tables, arrays and classes as files that the program reads."""
from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import Any

import numpy as np

from ._program import Error


def quoted(value: object) -> str:
    text = " ".join(str(value).splitlines())
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


def attribute(column: Any) -> tuple[str, Any]:
    """A column's type in ARFF, and its cells."""
    from pandas.api import types
    present = column.dropna().infer_objects()
    if types.is_datetime64_any_dtype(present):
        kind, cells = "date", present.dt.strftime("%Y-%m-%dT%H:%M:%S")
    elif types.is_timedelta64_dtype(present):
        kind, cells = "numeric", present.dt.total_seconds().map(repr)
    elif types.is_numeric_dtype(present) and not types.is_bool_dtype(present):
        kind, cells = "numeric", present.astype(object).map(str)
    else:
        cells = present.astype(object).map(quoted)
        kind = "{" + ",".join(cells.unique()) + "}" if len(cells) else "string"
    return kind, cells.astype(object).reindex(column.index, fill_value="?")


def write_table(frame: Any, file: Path) -> None:
    """As ARFF, which declares each column's type. The index is left out."""
    frame = frame.reset_index(drop=True)
    attributes = [attribute(column) for _, column in frame.items()]
    with file.open("w", encoding="utf-8") as out:
        out.write("@relation frame\n")
        out.writelines(f"@attribute {quoted(name)} {kind}\n" for name, (kind, _) in zip(frame, attributes))
        out.write("@data\n")
        out.writelines(",".join(row) + "\n" for row in zip(*(cells for _, cells in attributes)))


def is_frame(value: object) -> bool:
    return "pandas" in sys.modules and isinstance(value, sys.modules["pandas"].DataFrame)


def is_sparse(value: object) -> bool:
    return "scipy.sparse" in sys.modules and bool(sys.modules["scipy.sparse"].issparse(value))


def input_arrays(inputs: Any) -> dict[str, Any]:
    """A sparse matrix becomes the arrays that scipy.sparse.save_npz writes."""
    if not is_sparse(inputs):
        return {"x": np.asarray(inputs)}
    rows = inputs.tocsr(copy=True)
    rows.sum_duplicates()
    return {name: getattr(rows, name) for name in ("format", "shape", "data", "indices", "indptr")}


def is_data(value: object) -> bool:
    """A DataFrame, an array or sparse matrix of inputs, or a pair of inputs and targets."""
    return np.ndim(value[0]) > 0 if isinstance(value, tuple) and len(value) == 2 else (
        isinstance(value, np.ndarray) or is_frame(value) or is_sparse(value))


def write_data(data: Any, stem: Path) -> Path:
    stem.parent.mkdir(parents=True, exist_ok=True)
    inputs, targets = data if isinstance(data, tuple) else (data, None)
    rows = inputs.shape[0] if is_sparse(inputs) else len(inputs)
    if targets is not None and len(targets) != rows:
        raise Error(f"there are {rows} rows of inputs and {len(targets)} targets; give one for each")
    if not is_frame(inputs):
        arrays = input_arrays(inputs)
        if targets is not None:
            answers = np.asarray(targets)
            arrays["y"] = answers.astype(str) if answers.dtype == object else answers
        np.savez(stem.with_suffix(".npz"), **arrays)
        return stem.with_suffix(".npz")
    if targets is not None:
        if np.ndim(targets) != 1:
            raise Error("for several targets, put them in the DataFrame and name them with target=[...]")
        inputs = inputs.copy()
        inputs.insert(inputs.shape[1], getattr(targets, "name", None) or "target",
                      getattr(targets, "array", targets), allow_duplicates=True)
    write_table(inputs, stem.with_suffix(".arff"))
    return stem.with_suffix(".arff")


def is_importable(trainer: Any) -> bool:
    module = sys.modules.get(trainer.__module__)
    return (trainer.__module__ != "__main__" and trainer.__qualname__.isascii()
            and getattr(module, trainer.__qualname__, None) is trainer)


def write_trainer(trainer: Any, file: Path) -> str:
    """What --trainer calls a class or a function. One that no module has is pickled into a script."""
    if is_importable(trainer):
        return f"{trainer.__module__}.{trainer.__qualname__}"
    import cloudpickle
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f"import pickle\n\ntrainer = pickle.loads({cloudpickle.dumps(trainer)!r})\n")
    return os.fspath(file)
