"""What the two scripts of the tuned study share: its protocol, the data, and one process for each core."""
import json
import multiprocessing
import os
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

SEEDS, TRIALS, HIDDEN, BATCH, WORK = 6, 16, 32, 32, 100
SCORED = [*range(1, 11), 12, 15, 20, 25, *range(30, 101, 10)]  # the epochs that slalom scores

# Each is searched on a log scale. `damping` is 1 - momentum.
RANGES: dict[str, dict[str, tuple[float, float]]] = {
    "adamw": {"rate": (1e-3, 0.3), "decay": (1e-7, 0.1)},
    "sgd": {"rate": (1e-3, 3), "damping": (0.01, 0.5)},
    "lbfgs": {"memory": (5, 20)},
}


def read_parts(file: str) -> list[tuple[Any, Any]]:
    """Inputs and classes for training, validation and test."""
    data = np.load(file)
    parts = "train", "validation", "test"
    return [(data[f"x_{part}"].astype(np.float32), data[f"y_{part}"]) for part in parts]


def pin(cores: Any) -> None:
    os.sched_setaffinity(0, {cores.get()})


def report(tune: Callable[..., list[float]], jobs: Sequence[tuple[Any, ...]]) -> None:
    """Runs tune(file, trainer, ...) for each job, and prints the test losses as JSON."""
    cores: Any = multiprocessing.Queue()
    for core in os.sched_getaffinity(0):
        cores.put(core)
    with multiprocessing.Pool(len(os.sched_getaffinity(0)), pin, [cores]) as pool:
        losses = pool.starmap(tune, jobs, 1)
    print(json.dumps([[*job[:2], loss] for job, each in zip(jobs, losses) for loss in each]))
