"""One ebp epoch in float32 on one core, beside the peers and the time of its arithmetic at the FMA peak.

The rows on real digits need usps-12x12.npz in the folder SLALOM_TEST_DATA, and the file SLALOM_BENCH_MNIST
(5,000 MNIST digits as CSV, the label last).
"""
import os
from pathlib import Path

from measure import (
    DIGIT_SIZED, Shape, best_in_turn, dense_data, header, peak_share, peer_epoch, row, slalom_epoch
)

DENSE = [
    (Shape(194, (2, 20, 1)), 2),
    (Shape(384, (8, 16, 2)), 1.7),
    (DIGIT_SIZED, 1.15),
    (Shape(5000, (144, 30, 10), 32), 1.4),
    (Shape(5000, (144, 30, 10), 1), 2),
    (Shape(900, (1024, 50, 50)), 1.05),
    (Shape(60000, (784, 128, 10)), 1.25),
]


def compare(name: str, shape: Shape, data: list[object], target: float) -> None:
    ours, jax = best_in_turn(lambda: slalom_epoch(shape, data), lambda: peer_epoch("jax_peer", shape))
    others = (peer_epoch(peer, shape) / ours for peer in ("torch_peer", "eigen_peer", "fann_peer"))
    row(name, ours, f"{jax / ours:.2f}", str(target), *others, peak_share(shape, ours))


def main() -> None:
    header("patterns, network", "µs", "× JAX", "target", "× PyTorch", "× Eigen", "× FANN", "of FMA peak")
    for shape, target in DENSE:
        compare(str(shape), shape, dense_data(shape), target)
    usps = Path(os.environ.get("SLALOM_TEST_DATA", "")) / "usps-12x12.npz"
    mnist = Path(os.environ.get("SLALOM_BENCH_MNIST", ""))
    real: list[tuple[str, Path, Shape, list[object], float]] = [
        ("USPS", usps, DIGIT_SIZED, [], 1.4),
        ("MNIST", mnist, Shape(5000, (784, 128, 10)), ["--split", "100/0/0"], 2.5),
    ]
    for name, file, shape, options, target in real:
        if file.is_file():
            compare(f"{name}: {shape}", shape, ["--data", file, *options], target)
        else:
            print(f"{name} is skipped: see docs/performance.md for its file")


if __name__ == "__main__":
    main()
