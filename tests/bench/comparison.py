"""The default comparison from command to results on all cores, beside scripts that do the same job."""
import json
import statistics
import sys

from measure import HERE, SLALOM, header, output, read_table, row, scratch, timed


def main() -> None:
    data = scratch("digits.npz")
    output([SLALOM, "data", "digits", "--export", data])
    outs = [scratch("results") for _ in range(2)]
    ours = min(timed([SLALOM, "run", "--out", out])[0] for out in outs)
    header("program", "seconds", "slalom is faster by", "target")
    row("slalom", ours, "", "")
    scores = {}
    for library, target in (("jax", "2"), ("torch", "4")):
        script: list[object] = [sys.executable, "-B", HERE / "peers" / "comparison_peer.py", library, data]
        seconds, text = min(timed([*script, way]) for way in ("threads", "processes"))
        scores[library] = json.loads(text)
        row(library, seconds, f"{seconds / ours:.2f}", target)

    print()
    header("median training MSE / test error", "slalom", *scores)
    runs = read_table(outs[0] / "runs.csv")
    for trainer in scores["jax"]:
        own = [
            [float(run[key]) for run in runs if run["trainer"] == trainer]
            for key in ("train_mse", "test_error")
        ]
        finals = [own, *(peer[trainer] for peer in scores.values())]
        row(
            trainer,
            *(f"{statistics.median(mse):.4f} / {statistics.median(error):.1%}" for mse, error in finals),
        )


if __name__ == "__main__":
    main()
