"""A results folder, as tables."""
from __future__ import annotations

import html
import io
import os
import re
import shlex
import tempfile
import warnings
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ._inputs import is_data, is_frame, write_data
from ._program import Error, perform

if TYPE_CHECKING:
    from pandas import DataFrame

NAMES = "dataset", "network", "trainer", "winner", "leader", "first", "second", "name"
FORMULA = re.compile(r"\s*[-+=@]")
FILES = ("runs.csv", "curves.csv", "summary.csv", "pairs.csv", "trials.csv", "recorded.csv", "verdicts.csv",
         "report.html")


def unguarded(cell: Any) -> Any:
    """Without the apostrophe that keeps a spreadsheet from taking it for a formula."""
    return cell[1:] if isinstance(cell, str) and cell[:1] == "'" and FORMULA.match(cell, 1) else cell


def read_table(source: Any, texts: tuple[str, ...] = NAMES) -> DataFrame:
    import pandas  # here, because workers do without it
    table = pandas.read_csv(source, dtype=dict.fromkeys(texts, str), keep_default_na=False, na_values=[""],
                            float_precision="round_trip")
    for name in table.columns:
        if not pandas.api.types.is_numeric_dtype(table[name]):
            table[name] = table[name].map(unguarded, na_action="ignore")
    return table.rename(columns=unguarded)


class Result:
    """It keeps its tables when a later study replaces the files. `text` is all that the program printed."""

    def __init__(self, folder: Path, text: str) -> None:
        self.folder, self.text = folder, text
        self._files = {name: (folder / name).read_bytes() for name in FILES}

    def _table(self, name: str) -> DataFrame:
        return read_table(io.BytesIO(self._files[name]))

    @cached_property
    def runs(self) -> DataFrame:
        return self._table("runs.csv")

    @cached_property
    def curves(self) -> DataFrame:
        return self._table("curves.csv")

    @cached_property
    def summary(self) -> DataFrame:
        return self._table("summary.csv")

    @cached_property
    def pairs(self) -> DataFrame:
        return self._table("pairs.csv")

    @cached_property
    def trials(self) -> DataFrame:
        return self._table("trials.csv")

    @cached_property
    def recorded(self) -> DataFrame:
        return self._table("recorded.csv")

    @cached_property
    def verdicts(self) -> DataFrame:
        return self._table("verdicts.csv")

    def __str__(self) -> str:
        """The verdict: across the problems, if there are several."""
        overall = self.verdicts[self.verdicts.dataset.isna()]
        return "\n".join((overall if len(overall) else self.verdicts).text)

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        page = html.escape(self._files["report.html"].decode())
        return (f'<iframe srcdoc="{page}" sandbox="allow-scripts allow-downloads" title="slalom report" '
                'style="width: 100%; height: 800px; border: 0"></iframe>')

    def predict(self, data: Any, *, outputs: bool = False, networks: str | None = None) -> DataFrame:
        """Does `slalom predict` with the leading trainer's networks, or with a pattern's in weights/."""
        if (self.folder / "runs.csv").read_bytes() != self._files["runs.csv"]:
            raise Error(f"a later study has replaced this one in {self.folder}; give each its own out=")
        patterns = [networks] if networks else self._leading_networks()
        files = sorted(file for pattern in patterns for file in (self.folder / "weights").glob(pattern))
        if not files:
            raise Error(f"no network in {self.folder / 'weights'} matches {networks}")
        with tempfile.TemporaryDirectory() as scratch:
            source = write_data(data, Path(scratch, "data")) if is_data(data) else data
            finished = perform("predict", *["--outputs"] * outputs, "--", *map(os.fspath, [*files, source]))
        if notes := re.sub(r"(?m)^on .* with targets: .*", "", finished.checked().messages).strip():
            warnings.warn(notes, stacklevel=2)
        table = read_table(io.StringIO(finished.output), texts=())
        return table.set_axis(data.index) if is_frame(data) else table

    def _leading_networks(self) -> list[str]:
        patterns = [[Path(word).name for word in shlex.split(words)]
                    for words in re.findall(r"(?m)^  slalom predict (.*) FILE$", self.text)]
        if not patterns:
            raise Error("the study kept no networks; run it with save_weights=True")
        if len(patterns) > 1:
            raise Error(f"the study has several problems; choose one, as in networks={patterns[0][0]!r}")
        return patterns[0]


def load(folder: str | os.PathLike[str]) -> Result:
    """The results in a folder, as `slalom report` rebuilds them."""
    path = Path(os.path.abspath(folder))
    return Result(path, perform("report", str(path)).checked().output)
