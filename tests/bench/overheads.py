"""What slalom costs beyond training: scoring, start-up and memory."""
import resource
import subprocess
import time
from pathlib import Path

from measure import SLALOM, best_in_turn, header, output, row, scratch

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


def peak_megabytes(*options: object) -> float:
    peak = 0.0
    with subprocess.Popen(run(*options), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, tree_megabytes(process.pid))
            time.sleep(0.01)
    assert process.returncode == 0, "slalom failed"
    return peak


def main() -> None:
    header("overhead", "measured", "target")
    scored, bare = best_in_turn(cpu_seconds, lambda: cpu_seconds("--every", 300), rounds=6)
    row("default scoring", f"{scored / bare - 1:.1%}", "15%")
    trivial = min(
        wall_seconds("--data", "xor", "--trainer", "ebp", "--seeds", 1, "--epochs", 1) for _ in range(10)
    )
    row("a trivial run, from start to exit", f"{trivial * 1e3:.0f} ms", "50 ms")
    row("the default comparison, all processes", f"{peak_megabytes():.0f} MB", "100 MB")
    one, two = (
        peak_megabytes(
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
