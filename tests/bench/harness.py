"""What planning, storing and reporting cost in a large study, and how well the workers share the cores."""
import os
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from measure import SLALOM, best_in_turn, header, read_table, row, scratch

RUNS = 100_000


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float  # of the host and all its workers
    megabytes: float  # of the largest process, which is the host
    out: Path


def run(*options: object) -> Cost:
    out, start = scratch("results"), time.perf_counter()
    process = subprocess.Popen(list(map(str, [SLALOM, "run", "--out", out, *options])),
                               stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    assert process.returncode == 0, "slalom failed"
    wall = time.perf_counter() - start
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6, out)


def median_seconds(*options: object) -> float:
    runs = read_table(run("--epochs", 100, "--jobs", 1, *options).out / "runs.csv")
    return statistics.median(float(one["seconds"]) for one in runs if one["trainer"] == "ebp")


def report_rows(study: str, out: Path, seconds: str, megabytes: str) -> None:
    """`slalom report` also reads the store, so this is more than the report adds to a run."""
    start = time.perf_counter()
    subprocess.run([SLALOM, "report", out], stdout=subprocess.DEVNULL, check=True)
    row(f"{study}: all tables and the report", f"{time.perf_counter() - start:.2f} s", seconds)
    row(f"{study}: report.html", f"{(out / 'report.html').stat().st_size / 1e6:.2f} MB", megabytes)


def main() -> None:
    header("harness", "measured", "target")
    # A child starts with its parent's peak memory, so the large tables are read only after all have run.
    costs = {epochs: run("--data", "xor", "--seeds", RUNS // 5, "--epochs", epochs, "--jobs", 1)
             for epochs in (10, 300)}
    for epochs, cost in costs.items():
        runs = read_table(cost.out / "runs.csv")
        assert len(runs) == RUNS
        training = sum(float(one["seconds"]) for one in runs)
        study = f"{RUNS:,} runs of {epochs} epochs on xor"
        for clock, seconds in ("wall", cost.wall), ("CPU", cost.cpu):
            each = (seconds - training) / RUNS
            row(f"{study}: {clock} time for each, beyond training", f"{each * 1e6:.0f} us", "200 us")
        row(f"{study}: the host's memory", f"{cost.megabytes:.0f} MB", "300 MB")
        report_rows(study, cost.out, "5 s", "10 MB")
    report_rows("the default comparison", run().out, "0.2 s", "1 MB")
    one, two = best_in_turn(lambda: run("--jobs", 1).wall, lambda: run("--jobs", 2).wall)
    row("two workers against one, on digits", f"{one / two:.2f} times", "1.9 times")
    ebp, dbd = ("--trainer", "ebp"), ("--trainer", "dbd")
    often, seldom, second = best_in_turn(lambda: median_seconds(*ebp, *dbd, "--every", 1),
                                         lambda: median_seconds(*ebp, *dbd, "--every", 100),
                                         lambda: median_seconds(*dbd, *ebp, "--every", 100))
    row("seconds when scored every epoch, against every 100", f"{often / seldom:.2f} times", "about 1")
    row("seconds when named first, against second", f"{seldom / second:.2f} times", "about 1")
    trivial = min(run("--data", "xor", *ebp, "--seeds", 1, "--epochs", 1).wall for _ in range(10))
    row("a trivial run, from start to exit", f"{trivial * 1e3:.0f} ms", "50 ms")


if __name__ == "__main__":
    main()
