"""A bag of words in a LIBSVM file, beside scikit-learn's MLPClassifier on the sparse matrix, on one core.

Both train the same network with Adam on the same rows, in float32. An epoch is the quickest of a run. The
whole command includes starting, reading the file and scoring.
"""
import json
import sys
from pathlib import Path

import numpy as np

from measure import HERE, ONE_CORE, SLALOM, header, peak_megabytes, read_table, row, scratch, timed

ROWS, WORDS, LENGTH, CLASSES = 20_000, 50_000, 36, 2
HIDDEN, BATCH, EPOCHS, RATE, TRAINED = 64, 128, 5, 0.001, 16_000


def make_file() -> Path:
    """Words follow Zipf's law, and each class likes some of them better."""
    random = np.random.default_rng(1)
    shares = np.exp(0.3 * random.standard_normal((CLASSES, WORDS))) / (np.arange(WORDS) + 10)
    cumulative = np.cumsum(shares / shares.sum(1, keepdims=True), 1)
    columns = random.permutation(WORDS) + 1
    file = scratch("words.svm")
    with file.open("w") as stream:
        for label in random.integers(CLASSES, size=ROWS):
            drawn = columns[np.searchsorted(cumulative[label], random.random(LENGTH))]
            pairs = zip(*np.unique(drawn, return_counts=True))
            print(label, *(f"{word}:{count}" for word, count in pairs), file=stream)
    return file


def slalom(file: Path, *options: str) -> tuple[float, float, float, float]:
    """Seconds for an epoch and for the command, peak MB, and test error."""
    share = 100 * TRAINED // ROWS
    command = [*ONE_CORE, SLALOM, "run", "--data", file, "--split", f"{share}/0/{100 - share}", "--ordered",
               "--hidden", HIDDEN, "--activation", "relu", "--loss", "cross-entropy", "--seeds", 1,
               "--trainer", f"adam:rate={RATE},batch={BATCH}", "--epochs", EPOCHS, "--every", 1, *options]
    out = scratch("results")
    whole, _ = timed([*command, "--out", out])
    curve = read_table(out / "curves.csv")
    epoch = float(np.diff([float(point["seconds"]) for point in curve]).min())
    peak = peak_megabytes([*command, "--out", scratch("results")])
    return epoch, whole, peak, float(curve[-1]["test_error"])


def scikit_learn(file: Path) -> tuple[float, float, float, float]:
    command = [*ONE_CORE, sys.executable, "-B", HERE / "peers" / "sparse_peer.py", file, TRAINED, HIDDEN,
               BATCH, EPOCHS, RATE]
    whole, text = timed(command)
    epoch, error = json.loads(text)
    return epoch, whole, peak_megabytes(command), error


def main() -> None:
    file = make_file()
    results = {"slalom": slalom(file), "slalom --scale none": slalom(file, "--scale", "none"),
               "scikit-learn": scikit_learn(file)}
    header(f"{ROWS:,} x {WORDS:,}, {file.stat().st_size / 1e6:.1f} MB; {HIDDEN} hidden, batch {BATCH}",
           "epoch, s", f"whole command of {EPOCHS} epochs, s", "peak MB", "test error")
    for name, (epoch, whole, peak, error) in results.items():
        row(name, epoch, whole, peak, f"{error:.1%}")
    ours, theirs = results["slalom"], results["scikit-learn"]
    row("slalom is faster by", theirs[0] / ours[0], theirs[1] / ours[1], "", "")
    row("target", "2", "2", "500", "")


if __name__ == "__main__":
    main()
