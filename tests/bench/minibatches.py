"""An epoch of Adam on a ReLU classifier beside JAX's, on set shapes and then on shapes drawn at random.

SLALOM_BENCH_SEED draws others. The row on MNIST needs the file SLALOM_BENCH_MNIST, as in epochs.py.
"""
import os
import random
import statistics
from collections.abc import Sequence

import numpy as np
from measure import (
    Shape, best_in_turn, dense_data, draw_size, header, peak_share, peer_epoch, row, scratch, slalom_epoch
)

SET = [
    (Shape(2048, (20, 32, 3), 8), 3),
    (Shape(2048, (20, 64, 64, 5), 32), 2.2),
    (Shape(4096, (50, 128, 128, 10), 64), 1.6),
    (Shape(8192, (100, 512, 512, 10), 256), 1.35),
    (Shape(4096, (256, 1024, 1024, 10), 1024), 1.25),
]


def compare(name: object, shape: Shape, data: Sequence[object], target: float) -> float:
    network = ["--activation", "relu", "--loss", "cross-entropy", "--init", "he"]
    ours, jax = best_in_turn(
        lambda: slalom_epoch(shape, data, *network, trainer="adam:rate=0.001"),
        lambda: peer_epoch("adam_peer", shape),
    )
    row(name, ours, f"{jax / ours:.2f}", str(target), peak_share(shape, ours))
    return jax / ours


def mnist_data(file: str, patterns: int) -> list[object]:
    table = np.random.default_rng(1).permutation(np.loadtxt(file, np.uint8, delimiter=","))[:patterns]
    out = scratch("mnist.npz")
    np.savez(out, x_train=table[:, :-1].reshape(-1, 28, 28), y_train=table[:, -1])
    return ["--data", out, "--split", "100/0/0"]


def draw(chance: random.Random) -> Shape:
    batch = chance.choice([8, 16, 32, 50, 64, 100, 128, 256])
    hidden = [draw_size(chance, 16, 400) for _ in range(chance.choice([1, 1, 2, 2, 3]))]
    sizes = (draw_size(chance, 4, 500), *hidden, draw_size(chance, 2, 30))
    return Shape(draw_size(chance, 1000, 8000) // batch * batch, sizes, batch)


def main() -> None:
    header("patterns, network", "µs", "× JAX", "target", "of FMA peak")
    for shape, target in SET:
        compare(shape, shape, dense_data(shape, classes=True), target)
    if mnist := os.environ.get("SLALOM_BENCH_MNIST"):
        shape = Shape(4096, (784, 128, 10), 128)
        compare(f"MNIST: {shape}", shape, mnist_data(mnist, shape.patterns), 2)
    chance = random.Random(int(os.environ.get("SLALOM_BENCH_SEED", 1)))
    drawn = [draw(chance) for _ in range(10)]
    ratios = [compare(shape, shape, dense_data(shape, classes=True), 1.1) for shape in drawn]
    row("the median of the drawn shapes", "", f"{statistics.median(ratios):.2f}", "1.5", "")


if __name__ == "__main__":
    main()
