"""Adam on a ReLU classifier in JAX: adam_peer.py PATTERNS SIZE... BATCH, where BATCH divides PATTERNS.

Prints the best microseconds per epoch on one thread: jit over lax.scan, for one run or vmapped over eight
(timed per run), whichever is less. Each epoch is shuffled afresh.
"""
import os
import sys
import time
from typing import Any

import jax
import numpy as np
import optax

ADAM = optax.adam(1e-3)


def loss(layers: Any, x: Any, t: Any) -> Any:
    for index, (w, b) in enumerate(layers):
        x = (jax.nn.relu(x) if index else x) @ w + b
    return optax.softmax_cross_entropy(x, t).mean()


def train(layers: Any, batches: Any, x: Any, t: Any) -> Any:
    def step(state: Any, rows: Any) -> tuple[Any, None]:
        updates, moments = ADAM.update(jax.grad(loss)(state[0], x[rows], t[rows]), state[1])
        return (optax.apply_updates(state[0], updates), moments), None

    return jax.lax.scan(step, (layers, ADAM.init(layers)), batches)[0][0]


def main() -> None:
    os.environ.update(JAX_PLATFORMS="cpu", XLA_FLAGS="--xla_cpu_multi_thread_eigen=false")
    jax.config.update("jax_cpu_enable_async_dispatch", False)
    patterns, *sizes, batch = map(int, sys.argv[1:])
    pairs = list(zip(sizes, sizes[1:]))
    flops = 6 * patterns * sum(n * m for n, m in pairs)
    random = np.random.default_rng(1)

    def normal(scale: float, *shape: int) -> Any:
        return jax.device_put(random.standard_normal(shape, np.float32) * scale)

    x = normal(1, patterns, sizes[0])
    t = jax.nn.one_hot(random.integers(sizes[-1], size=patterns), sizes[-1])
    best = float("inf")
    for runs in [1, 8] if flops < 2e9 else [1]:
        lead, epochs = [runs] * (runs > 1), min(50, int(2e9 / flops / runs) + 1)
        layers = [(normal((2 / n) ** 0.5, *lead, n, m), normal(0, *lead, m)) for n, m in pairs]
        compiled = jax.jit(jax.vmap(train, (0, None, None, None)) if lead else train)
        for _ in range(8):
            start = time.perf_counter()
            order = np.concatenate([random.permutation(patterns) for _ in range(epochs)]).astype(np.int32)
            jax.block_until_ready(compiled(layers, order.reshape(-1, batch), x, t))
            best = min(best, (time.perf_counter() - start) / epochs / runs)
    print(best * 1e6)


if __name__ == "__main__":
    main()
