"""What slalom costs beyond training: scoring, start-up and memory."""
import resource
import time
from pathlib import Path

from measure import SLALOM, best_in_turn, header, output, peak_megabytes, row, scratch

FASHION = Path("/usr/share/datasets/fashion-mnist")


def run(*options: object) -> list[str]:
    return list(map(str, [SLALOM, "run", "--out", scratch("results"), *options]))


def wall_seconds(*options: object) -> float:
    command, start = run(*options), time.perf_counter()
    output(command)
    return time.perf_counter() - start


def cpu_seconds(*options: object) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output(run(*options))
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def megabytes(*options: object) -> float:
    return peak_megabytes(run(*options))


def main() -> None:
    header("overhead", "measured", "target")
    scored, bare = best_in_turn(cpu_seconds, lambda: cpu_seconds("--every", 300), rounds=6)
    row("default scoring", f"{scored / bare - 1:.1%}", "15%")
    trivial = min(
        wall_seconds("--data", "xor", "--trainer", "ebp", "--seeds", 1, "--epochs", 1) for _ in range(10)
    )
    row("a trivial run, from start to exit", f"{trivial * 1e3:.0f} ms", "50 ms")
    row("the default comparison, all processes", f"{megabytes():.0f} MB", "100 MB")
    one, two = (
        megabytes(
            "--data",
            FASHION,
            "--hidden",
            128,
            "--trainer",
            "dbd",
            "--epochs",
            5,
            "--seeds",
            2,
            "--jobs",
            jobs,
        )
        for jobs in (1, 2)
    )
    row("Fashion-MNIST with one worker, in float32 copies of the data", one / (70000 * 784 * 4 / 1e6), "3")
    row("each further worker", f"{max(two - one, 0):.0f} MB", "50 MB")


if __name__ == "__main__":
    main()
