"""An ebp epoch beside JAX's on shapes drawn at random. SLALOM_BENCH_SEED draws others."""
import functools
import os
import random

from measure import Shape, dense_data, draw_size, header, peer_epoch, row, slalom_epoch


def draw(chance: random.Random) -> Shape:
    size = functools.partial(draw_size, chance)
    widest = chance.choice([12, 64, 300])
    hidden = [size(2, widest) for _ in range(chance.choice([0, 1, 1, 2, 3, 6]))]
    return Shape(
        size(200, 10000), (size(2, 1000), *hidden, size(1, 40)), chance.choice([0, 0, 0, 8, 50, 128])
    )


def main() -> None:
    chance = random.Random(int(os.environ.get("SLALOM_BENCH_SEED", 1)))
    header("patterns, network", "µs", "× JAX (target 1.1)")
    for shape in (draw(chance) for _ in range(16)):
        ours = slalom_epoch(shape, dense_data(shape))
        row(shape, ours, f"{peer_epoch('jax_peer', shape) / ours:.2f}")


if __name__ == "__main__":
    main()
