"""JAX: jax_peer.py PATTERNS SIZE... BATCH (0 is the full batch).

Prints the best microseconds per epoch of the fastest variant, on one thread. Each is jit over lax.scan,
for one run or vmapped over eight (timed per run), with patterns as rows or as columns.
"""
import itertools
import os
import sys
import time
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

SECONDS = 2


def loss(layers: Any, x: Any, t: Any, columns: bool) -> Any:
    for index, (w, b) in enumerate(layers):
        x = jnp.tanh(0.5 * x) if index else x
        x = w @ x + b[:, None] if columns else x @ w.T + b
    return 0.5 * jnp.sum((x - t) ** 2)


def build(x: Any, t: Any, batch: int, epochs: int, columns: bool) -> tuple[Any, Any]:
    """Returns train(layers, data), and the data laid out for it."""
    whole = len(x) // batch * batch
    data = [[a[:whole].reshape(-1, batch, a.shape[1]) for a in (x, t)], [a[whole:] for a in (x, t)]]
    data = jax.tree.map(lambda a: jax.device_put(a.swapaxes(-1, -2) if columns else a), data)

    def step(layers: Any, xt: Any) -> tuple[Any, None]:
        gradients = jax.grad(loss)(layers, *xt, columns)
        return jax.tree.map(lambda p, g: p - 0.001 / batch * g, layers, gradients), None

    def train(layers: Any, data: Any) -> Any:
        def epoch(layers: Any, _: None) -> tuple[Any, None]:
            layers, _ = jax.lax.scan(step, layers, data[0])
            return step(layers, data[1]) if whole < len(x) else (layers, None)

        return jax.lax.scan(epoch, layers, length=epochs)[0]

    return train, data


def main() -> None:
    os.environ.update(JAX_PLATFORMS="cpu", XLA_FLAGS="--xla_cpu_multi_thread_eigen=false")
    jax.config.update("jax_cpu_enable_async_dispatch", False)
    patterns, *sizes, batch = map(int, sys.argv[1:])
    pairs = list(zip(sizes, sizes[1:]))
    flops = 2 * patterns * (3 * sum(n * m for n, m in pairs) - sizes[0] * sizes[1])
    random = np.random.default_rng(1)

    def uniform(scale: float, *shape: int) -> Any:
        return (random.random(shape, np.float32) - 0.5) * (2 * scale)

    x, t = uniform(1, patterns, sizes[0]), uniform(1, patterns, sizes[-1])
    variants = list(itertools.product([1, 8] if flops < 1e9 else [1], [False, True]))
    best = float("inf")
    for runs, columns in variants:
        lead, epochs = [runs] * (runs > 1), min(1000, int(3e8 / flops / runs) + 1)
        layers = [(uniform(n**-0.5, *lead, m, n), uniform(0.1, *lead, m)) for n, m in pairs]
        train, data = build(x, t, min(batch or patterns, patterns), epochs, columns)
        train = jax.jit(jax.vmap(train, (0, None)) if lead else train).lower(layers, data).compile()
        times: list[float] = []
        while len(times) < 2 or sum(times) < SECONDS / len(variants):
            start = time.perf_counter()
            layers = jax.block_until_ready(train(layers, data))
            times.append(time.perf_counter() - start)
        assert all(np.isfinite(p).all() for p in jax.tree.leaves(layers)), "training diverged"
        best = min(best, min(times) / epochs / runs)
    print(best * 1e6)


if __name__ == "__main__":
    main()
