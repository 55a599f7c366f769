"""What the benchmark's parts share: data, and timing slalom and its peers on one core."""
import csv
import functools
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

HERE = Path(__file__).resolve().parent
BUILD = HERE.parents[1] / "build"
SLALOM = str(BUILD / "bin" / "slalom")
ONE_CORE = ["taskset", "-c", str(min(os.sched_getaffinity(0)))]
SCRATCH = tempfile.TemporaryDirectory(prefix="slalom-bench-")


@dataclass(frozen=True)
class Shape:
    patterns: int
    sizes: tuple[int, ...]
    batch: int = 0  # the full batch

    def __str__(self) -> str:
        batch = f", batch {self.batch}" if self.batch else ""
        return f"{self.patterns:,}, {'-'.join(map(str, self.sizes))}{batch}"

    def flops(self) -> int:
        """Of an epoch's products. No signal is sent down through the first layer."""
        links = [a * b for a, b in zip(self.sizes, self.sizes[1:])]
        return 2 * self.patterns * (3 * sum(links) - links[0])


DIGIT_SIZED = Shape(5000, (144, 30, 10))


def output(command: Sequence[object], **environment: str) -> str:
    done = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, env=os.environ | environment
    )
    if done.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
    return done.stdout


def timed(command: Sequence[object], **environment: str) -> tuple[float, str]:
    start = time.perf_counter()
    text = output(command, **environment)
    return time.perf_counter() - start, text


def tree_megabytes(process: int) -> float:
    """Proportional set size, which counts a shared page once."""
    try:
        lines = Path(f"/proc/{process}/smaps_rollup").read_text().splitlines()
        children = " ".join(
            file.read_text() for file in Path(f"/proc/{process}/task").glob("*/children")
        ).split()
    except OSError:  # it has just ended
        return 0
    own = sum(int(line.split()[1]) for line in lines if line.startswith("Pss:")) * 1024 / 1e6
    return own + sum(tree_megabytes(int(child)) for child in children)


def peak_megabytes(command: Sequence[object]) -> float:
    """Sampled every few milliseconds, so in a run that is not timed."""
    peak = 0.0
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL,
                          stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, tree_megabytes(process.pid))
            time.sleep(0.005)
    assert process.returncode == 0, f"{command} failed"
    return peak


def draw_size(chance: random.Random, low: int, high: int) -> int:
    return int(round(low * (high / low) ** chance.random()))


def scratch(name: str) -> Path:
    """A path that nothing has used yet."""
    return Path(tempfile.mkdtemp(dir=SCRATCH.name)) / name


def read_table(file: Path) -> list[dict[str, str]]:
    with file.open(newline="") as stream:
        return list(csv.DictReader(stream))


def dense_data(shape: Shape, classes: bool = False) -> list[object]:
    """The options that name uniform random data, with targets that a network can learn."""
    chance = np.random.default_rng(1)
    x = chance.random((shape.patterns, shape.sizes[0]), np.float32) * 2 - 1
    y = np.sin(
        x @ chance.standard_normal((shape.sizes[0], shape.sizes[-1]), np.float32) / shape.sizes[0] ** 0.5
    )
    file = scratch("dense.npz")
    if classes:
        y = y.argmax(1)
        y[: shape.sizes[-1]] = range(shape.sizes[-1])  # so that none is missing
    np.savez(file, x_train=x, y_train=y)
    return ["--data", file, "--split", "100/0/0"]


def curve(shape: Shape, options: Sequence[object], **environment: str) -> list[dict[str, str]]:
    out = scratch("results")
    hidden = ",".join(map(str, shape.sizes[1:-1])) or "none"
    output(
        [*ONE_CORE, SLALOM, "run", "--seeds", 1, "--hidden", hidden, "--out", out, *options], **environment
    )
    return read_table(out / "curves.csv")


def slalom_epoch(
    shape: Shape,
    data: Sequence[object],
    *options: object,
    trainer: str = "ebp:rate=0.001",
    stretch: float = 1e9,
    **environment: str,
) -> float:
    """Microseconds per epoch in the best stretch of epochs, which is how the peers are timed too."""
    every = int(stretch / shape.flops() / (10 if shape.batch else 1)) + 1
    trainer += f",batch={shape.batch}" if shape.batch else ""
    epochs = every * max(4, min(50, int(5e10 / shape.flops())))
    rows = curve(
        shape, [*data, "--trainer", trainer, "--every", every, "--epochs", epochs, *options], **environment
    )
    seconds, ends = (np.array([float(row[key]) for row in rows]) for key in ("seconds", "epoch"))
    return float(np.min(np.diff(seconds) / np.diff(ends))) * 1e6


def peer_epoch(peer: str, shape: Shape) -> float:
    script = HERE / "peers" / f"{peer}.py"
    program: list[object] = [sys.executable, "-B", script] if script.exists() else [BUILD / "bench" / peer]
    return float(output([*ONE_CORE, *program, shape.patterns, *shape.sizes, shape.batch]))


@functools.cache
def peak_flops() -> float:
    return float(output([*ONE_CORE, BUILD / "bench" / "fma_peak"]))


def peak_share(shape: Shape, microseconds: float) -> str:
    return f"{shape.flops() / microseconds * 1e6 / peak_flops():.0%}"


def best_in_turn(*timers: Callable[[], float], rounds: int = 2) -> list[float]:
    """Takes turns, so that a busy spell on the machine does not fall on one side alone."""
    return [min(times) for times in zip(*([timer() for timer in timers] for _ in range(rounds)))]


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def row(*cells: object) -> None:
    print("| " + " | ".join(figure(c) if isinstance(c, float) else str(c) for c in cells) + " |", flush=True)


def header(*names: str) -> None:
    row(*names)
    print("|---" + "|--:" * (len(names) - 1) + "|")
