"""The tuned study in JAX: study_jax.py TABLE.npz...

A seed's trials train at once, and each table and trainer is one compiled function. L-BFGS takes or halves its
step after each gradient, so no trial waits for another's line search.
"""
import os
import sys
from typing import Any

import numpy as np
from tuned_study import BATCH, HIDDEN, RANGES, SCORED, SEEDS, TRIALS, WORK, read_parts, report


def tune(file: str, trainer: str) -> list[float]:
    import jax
    import jax.numpy as jnp
    from jax.flatten_util import ravel_pytree

    tree = jax.tree.map

    def loss(layers: Any, x: Any, t: Any) -> Any:
        w1, b1, w2, b2 = layers
        return -(t * jax.nn.log_softmax(jax.nn.relu(x @ w1 + b1) @ w2 + b2)).sum(1).mean()

    def adamw(o: Any, g: Any, w: Any, m: Any, v: Any, n: Any) -> Any:
        m, v = tree(lambda m, g: 0.9 * m + 0.1 * g, m, g), tree(lambda v, g: 0.999 * v + 0.001 * g * g, v, g)
        first, second = 1 / (1 - 0.9 ** (n + 1)), 1 / (1 - 0.999 ** (n + 1))
        change = tree(lambda w, m, v: first * m / (jnp.sqrt(second * v) + 1e-8) + o["decay"] * w, w, m, v)
        return tree(lambda w, c: w - o["rate"] * c, w, change), m, v, n + 1

    def sgd(o: Any, g: Any, w: Any, m: Any) -> Any:
        m = tree(lambda m, g: (1 - o["damping"]) * m - o["rate"] * g, m, g)
        return tree(jnp.add, w, m), m

    def minibatches(o: Any, w: Any, x: Any, t: Any) -> tuple[Any, Any]:
        def step(state: Any, rows: Any) -> tuple[Any, None]:
            g = jax.grad(loss)(state[0], x[rows], t[rows])
            return (adamw(o, g, *state) if trainer == "adamw" else sgd(o, g, *state)), None

        def epoch(state: Any, order: Any) -> Any:
            whole = len(order) // BATCH * BATCH
            state, _ = jax.lax.scan(step, state, order[:whole].reshape(-1, BATCH))
            return step(state, order[whole:])[0] if whole < len(order) else state

        zero = tree(jnp.zeros_like, w)
        return (w, zero, zero, 0.0) if trainer == "adamw" else (w, zero), epoch

    def lbfgs(o: Any, w: Any, x: Any, t: Any) -> tuple[Any, Any]:
        flat, unravel = ravel_pytree(w)
        evaluate = jax.value_and_grad(lambda flat: loss(unravel(flat), x, t))
        most = int(RANGES["lbfgs"]["memory"][1])

        def direction(g: Any, s: Any, y: Any, rho: Any) -> Any:  # the newest pair is the first
            def back(q: Any, pair: Any) -> Any:
                alpha = pair[2] * (pair[0] @ q)
                return q - alpha * pair[1], alpha

            def forth(q: Any, pair: Any) -> Any:
                return q + (pair[3] - pair[2] * (pair[1] @ q)) * pair[0], None

            rho = rho * (jnp.arange(most) < o["memory"].round())
            q, alphas = jax.lax.scan(back, -g, (s, y, rho))
            q *= jnp.where(rho[0] > 0, 1 / (rho[0] * (y[0] @ y[0])), jnp.minimum(1, 1 / jnp.abs(g).sum()))
            return jax.lax.scan(forth, q, (s, y, rho, alphas), reverse=True)[0]

        def epoch(state: Any, _: Any) -> Any:
            flat, value, g, length, pairs = state[1:]
            s = length * direction(g, *pairs)
            new_value, new_g = evaluate(flat + s)
            taken, y = new_value <= value + 1e-4 * (g @ s), new_g - g
            kept = taken & (s @ y > 1e-7 * (y @ y))
            pairs = tree(
                lambda new, old: jnp.where(kept, jnp.concatenate([new[None], old[:-1]]), old),
                (s, y, 1 / (s @ y)), pairs)
            now = tree(lambda new, old: jnp.where(taken, new, old),
                       (flat + s, new_value, new_g, 1.0), (flat, value, g, length / 2))
            return unravel(now[0]), *now, pairs

        none = jnp.zeros((most, len(flat)))
        return (w, flat, *evaluate(flat), 1.0, (none, none, none[:, 0])), epoch

    def run(o: Any, w: Any, orders: Any, parts: Any) -> Any:
        state, epoch = (lbfgs if trainer == "lbfgs" else minibatches)(o, w, *parts[0])

        def stretch(carry: Any, ends: Any) -> tuple[Any, None]:
            state = jax.lax.fori_loop(*ends, lambda at, state: epoch(state, orders[at]), carry[0])
            now = loss(state[0], *parts[1]), state[0]
            return (state, tree(lambda a, b: jnp.where(now[0] < carry[1][0], a, b), now, carry[1])), None

        ends = np.array([0, *SCORED[:-1]]), np.array(SCORED)
        best, w = jax.lax.scan(stretch, (state, (jnp.inf, w)), ends)[0][1]
        return best, loss(w, *parts[2])

    random = np.random.default_rng(1)
    data = read_parts(file)
    (patterns, inputs), classes = data[0][0].shape, 1 + data[0][1].max()
    parts = [(x, np.eye(classes, dtype=np.float32)[y]) for x, y in data]
    start = []
    for below, units in (inputs, HIDDEN), (HIDDEN, classes):
        links = random.uniform(-1, 1, (SEEDS, below, units)) * (6 / below) ** 0.5
        start += [links.astype(np.float32), np.zeros((SEEDS, units), np.float32)]
    orders = random.permuted(np.tile(np.arange(patterns, dtype=np.int32), (SEEDS, WORK, 1)), axis=2)
    strata = np.tile((np.arange(TRIALS) + 0.5) / TRIALS, (SEEDS, 1))
    options = {name: (low * (high / low) ** random.permuted(strata, axis=1)).astype(np.float32)
               for name, (low, high) in RANGES[trainer].items()}
    trials = jax.vmap(run, (0, None, None, None))
    seeds = jax.jit(lambda each, parts: jax.lax.map(lambda seed: trials(*seed, parts), each))
    validation, test = seeds((options, start, orders), parts)
    return [float(loss) for loss in np.array(test)[range(SEEDS), np.argmin(np.array(validation), 1)]]


if __name__ == "__main__":
    os.environ.update(JAX_PLATFORMS="cpu", XLA_FLAGS="--xla_cpu_multi_thread_eigen=false")
    files = sorted(sys.argv[1:], key=os.path.getsize, reverse=True)
    report(tune, [(file, trainer) for file in files for trainer in RANGES])
