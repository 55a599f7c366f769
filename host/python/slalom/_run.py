"""slalom.run: turns keywords into a command line. The program checks them."""
from __future__ import annotations

import os
import warnings
from pathlib import Path
from typing import Any, Iterator

from ._inputs import is_data, write_data, write_trainer
from ._program import Error, perform
from ._result import Result


def trainer_text(entry: Any, script: Path) -> str:
    """A name, a path or a class, perhaps in a pair with a dict of options."""
    trainer, options = entry if isinstance(entry, tuple) else (entry, {})
    pairs = ",".join(f"{key}={value}" for key, value in options.items())
    if not callable(trainer):
        name = str(trainer)
    else:
        name = write_trainer(trainer, script)
        if "label" not in options:
            label = "".join([trainer.__name__, *(f" {key}={value}" for key, value in options.items())])
            pairs += ("," if pairs else "") + "label=" + label.replace(",", "")
    return name + ("," if ":" in name else ":") + pairs if pairs else name


def words_for(key: str, value: Any, folder: Path) -> Iterator[str]:
    option = "--" + key.replace("_", "-")
    values = value if isinstance(value, list) else [value]
    for number, one in enumerate(values, 1):
        if key == "header" and isinstance(one, bool):
            one = "yes" if one else "no"
        if one is None or one is False:
            continue
        if one is True:
            yield option
            continue
        if key in ("trainer", "add"):
            one = trainer_text(one, folder / f"{key}-{number}.py")
        elif is_data(one):
            one = write_data(one, folder / (key if len(values) == 1 else f"{key}-{number}"))
        elif isinstance(one, tuple):
            one = ("/" if key == "split" else ",").join(map(str, one))
        yield from (f"{option}={one}",) if str(one) else (option, "")


def run(study: str | os.PathLike[str] | None = None, *, out: str | os.PathLike[str] = "results",
        progress: bool = True, **options: Any) -> Result:
    """Does `slalom run`. Keywords are its options, with _ for -. A list repeats one, and True is a flag.

    DataFrames, arrays and classes are first written to the folder OUT-inputs. Raises Error.
    """
    folder = Path(os.path.abspath(out))
    inputs = folder.with_name(folder.name + "-inputs")
    words = [word for key, value in options.items() for word in words_for(key, value, inputs)]
    if study is not None:
        words += ["--", os.fspath(study)]
    finished = perform("run", f"--out={folder}", *words, progress=progress)
    if finished.status == 1 and "Report: " in finished.output:
        runs = Result(folder, finished.output).runs
        crashed = runs[runs.status == "crashed"].drop_duplicates(["trainer", "message"])
        causes = [f"{row.trainer}: {row.message}" for row in crashed.head().itertuples()]
        raise Error("\n".join([finished.messages, *causes]), finished.status)
    if finished.checked().messages:
        warnings.warn(finished.messages, stacklevel=2)
    return Result(folder, finished.output)
