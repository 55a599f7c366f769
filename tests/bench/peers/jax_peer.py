"""JAX: jax_peer.py PATTERNS SIZE... BATCH (0 is the full batch).

Prints the best microseconds per epoch of the fastest variant, on one thread. Each is jit over lax.scan,
for one run or vmapped over eight (timed per run), with patterns as rows or as columns. Minibatches
are shuffled afresh for each epoch.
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


def build(batch: int, columns: bool) -> Any:
    """Returns train(layers, orders, x, t), which takes an epoch for each order. An empty one is all rows."""

    def step(layers: Any, x: Any, t: Any) -> Any:
        gradients = jax.grad(loss)(layers, x, t, columns)
        return jax.tree.map(lambda p, g: p - 0.001 / batch * g, layers, gradients)

    def train(layers: Any, orders: Any, *data: Any) -> Any:
        def minibatch(layers: Any, rows: Any) -> tuple[Any, None]:
            return step(layers, *(a[rows].T if columns else a[rows] for a in data)), None

        def epoch(layers: Any, order: Any) -> tuple[Any, None]:
            if len(order) == 0:
                return step(layers, *data), None
            whole = len(order) // batch * batch
            layers, _ = jax.lax.scan(minibatch, layers, order[:whole].reshape(-1, batch))
            return minibatch(layers, order[whole:]) if whole < len(order) else (layers, None)

        return jax.lax.scan(epoch, layers, orders)[0]

    return train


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
        data = [jax.device_put(a.T.copy() if columns and not batch else a) for a in (x, t)]
        orders = np.tile(np.arange(patterns if batch else 0, dtype=np.int32), (epochs, 1))
        train = build(batch or patterns, columns)
        train = jax.jit(jax.vmap(train, (0, None, None, None)) if lead else train)
        train = train.lower(layers, orders, *data).compile()
        times: list[float] = []
        while len(times) < 2 or sum(times) < SECONDS / len(variants):
            start = time.perf_counter()
            layers = jax.block_until_ready(train(layers, random.permuted(orders, axis=1), *data))
            times.append(time.perf_counter() - start)
        assert all(np.isfinite(p).all() for p in jax.tree.leaves(layers)), "training diverged"
        best = min(best, min(times) / epochs / runs)
    print(best * 1e6)


if __name__ == "__main__":
    main()
