"""A whole tuned study from command to results on all cores, beside scripts that do the same job.

All get the same split of each table, so that their scores can be compared.
"""
import json
import resource
import statistics
import sys
from pathlib import Path

from measure import HERE, SLALOM, header, output, read_table, row, scratch, timed

TABLES = ["credit-approval", "ionosphere", "segment", "spambase", "vehicle", "yeast"]
SEEDS = 6
TRAINERS = {  # as in peers/tuned_study.py
    "adamw": "adam:rate=1e-3..0.3,decay=1e-7..0.1,beta1=0.9,beta2=0.999,batch=32",
    "sgd": "ebp:rate=1e-3..3,momentum=0.5..0.99,batch=32",
    "lbfgs": "lbfgs:memory=5..20",
}
Losses = list[tuple[str, str, float]]  # table, trainer and test loss


def race(files: list[Path]) -> tuple[float, float, Path]:
    """Its seconds, its CPU seconds, and its folder."""
    out = scratch("results")
    command: list[object] = [
        SLALOM, "run", "--hidden", 32, "--activation", "relu", "--init", "he", "--loss", "cross-entropy",
        "--metric", "test_loss", "--scale", "none", "--work", 100, "--tune", 16, "--seeds", SEEDS,
        "--out", out,
    ]
    command += [f"--data={file}" for file in files]
    command += [f"--trainer={spec},label={label}" for label, spec in TRAINERS.items()]
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    seconds = timed(command)[0]
    return seconds, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, out


def mean_losses(losses: Losses) -> list[float]:
    """For each trainer, the geometric mean over tables and seeds."""
    return [statistics.geometric_mean(loss for _, name, loss in losses if name == trainer)
            for trainer in TRAINERS]


def main() -> None:
    files = [scratch(f"{table}.npz") for table in TABLES]
    for table, file in zip(TABLES, files):
        output([SLALOM, "data", table, "--export", file])
    ours, busy, out = min(race(files) for _ in range(2))
    runs = read_table(out / "runs.csv")
    losses = [(run["dataset"], run["trainer"], float(run["test_loss"])) for run in runs]
    header("program", "seconds", "slalom is faster by", "target", *(f"loss: {name}" for name in TRAINERS))
    row("slalom", ours, "", "", *mean_losses(losses))

    def script(name: str, peer: str, target: str, repeats: int = 1, **environment: str) -> None:
        seconds, text = timed([sys.executable, "-B", HERE / "peers" / peer, *files], **environment)
        row(name, seconds * repeats, seconds * repeats / ours, target, *mean_losses(json.loads(text)))

    cache = {"JAX_COMPILATION_CACHE_DIR": str(scratch("cache")),
             "JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS": "0"}
    script("JAX", "study_jax.py", "5", 1, **cache)
    script("JAX again, with its compiled code kept", "study_jax.py", "", 1, **cache)
    script(f"Optuna with PyTorch, one seed times {SEEDS}", "study_optuna.py", "20", SEEDS)
    trials = len(read_table(out / "trials.csv"))
    stored = (out / "results.db").stat().st_size
    print(f"\nslalom kept {busy / ours:.2f} cores busy, and stored {trials:,} trials and {len(runs)} runs "
          f"in {stored / 1e6:.2f} MB.")


if __name__ == "__main__":
    main()
