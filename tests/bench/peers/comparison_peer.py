"""slalom's default comparison as a script: comparison_peer.py jax|torch DIGITS.npz threads|processes

All seeds train at once, so each first-layer product is one large one, and gradients are written out.
The cores are used by the library's threads, or by one process each. Prints each trainer's final training
MSE and test error by seed, as JSON.
"""
import json
import multiprocessing
import os
import sys
from typing import Any

import numpy as np

SEEDS, HIDDEN, OUTPUTS = 10, 30, 10
SCORED = [*range(11), 12, 15, 20, 25, *range(30, 101, 10), 120, 150, 200, 250, 300]
State = tuple[Any, ...]  # the weights, seeds by weights, come first


class Race:
    """`xp` is jax.numpy or torch. Patterns are columns, and the inputs end in a row of ones."""

    def __init__(self, xp: Any, file: str) -> None:
        data = np.load(file)
        self.xp, self.parts = xp, []
        for x, y in ((data[f"x_{part}"], data[f"y_{part}"]) for part in ("train", "test")):
            targets = np.eye(OUTPUTS)[y.ravel()] if y.dtype.kind in "iu" else y
            arrays = np.vstack([x.T, np.ones(len(x))]), targets.T
            self.parts.append([xp.asarray(np.ascontiguousarray(a, np.float32)) for a in arrays])
        self.x, self.t = self.parts[0]

    def start(self, seeds: range) -> Any:
        def layer(random: Any, units: int, inputs: int) -> Any:
            links = random.uniform(-1, 1, (units, inputs)) * (6 / (inputs + units)) ** 0.5
            return np.column_stack([links, np.zeros(units)]).ravel()

        randoms = map(np.random.default_rng, seeds)
        weights = [np.hstack([layer(r, HIDDEN, len(self.x) - 1), layer(r, OUTPUTS, HIDDEN)]) for r in randoms]
        return self.xp.asarray(np.array(weights, np.float32))

    def split(self, w: Any) -> tuple[Any, Any]:
        first = HIDDEN * len(self.x)
        return w[:, :first].reshape(len(w), HIDDEN, -1), w[:, first:].reshape(len(w), OUTPUTS, -1)

    def join(self, *layers: Any) -> Any:
        return self.xp.hstack([layer.reshape(len(layer), -1) for layer in layers])

    def lower(self, a: Any, b: Any) -> Any:
        return (a.reshape(-1, len(b)) @ b).reshape(len(a), HIDDEN, -1)

    def upper(self, w2: Any, h: Any) -> Any:
        return w2[..., :-1] @ h + w2[..., -1:]

    def correlate(self, e: Any, h: Any) -> Any:
        return self.xp.concatenate([e @ h.mT, e.sum(2)[..., None]], 2)

    def forward(self, w: Any, x: Any) -> tuple[Any, Any]:
        w1, w2 = self.split(w)
        h = self.xp.tanh(self.lower(0.5 * w1, x))
        return h, self.upper(w2, h)

    def gradient(self, w: Any) -> tuple[Any, Any]:
        h, y = self.forward(w, self.x)
        e = y - self.t
        d = (0.5 * self.split(w)[1][..., :-1].mT @ e) * (1 - h * h)
        return (e * e).sum((1, 2))[:, None], self.join(
            self.lower(d, self.x.T), self.correlate(e, h)
        ) / e.shape[2]

    def score(self, w: Any) -> list[Any]:
        scores = []
        for x, t in self.parts:
            y = self.forward(w, x)[1]
            scores += [((y - t) ** 2).mean((1, 2)), (1.0 * (y.argmax(1) != t.argmax(0))).mean(1)]
        return scores

    def ratio(self, a: Any, b: Any) -> Any:
        return self.xp.where(b == 0, 0, a / b)

    def ebp(self, w: Any) -> State:
        return (w - 0.1 * self.gradient(w)[1],)

    def bold_driver(self, w: Any, loss: Any, g: Any, rate: Any) -> State:
        trial = w - rate * g
        trial_loss, trial_g = self.gradient(trial)
        pairs = (trial, w), (trial_loss, loss), (trial_g, g), (rate * 1.1, rate * 0.5)
        return tuple(self.xp.where(trial_loss < loss, kept, refused) for kept, refused in pairs)

    def dbd(self, w: Any, rates: Any, average: Any) -> State:
        g, where = self.gradient(w)[1], self.xp.where
        rates = where(average * g > 0, rates + 0.03, where(average * g < 0, rates * 0.7, rates))
        return w - rates * g, rates, 0.7 * average + 0.3 * g

    def quickprop(self, w: Any, step: Any, last: Any) -> State:
        slope, way, where = -self.gradient(w)[1], self.xp.sign(step), self.xp.where
        jump = where(
            way * slope > 1.75 / 2.75 * way * last, 1.75 * step, self.ratio(step * slope, last - slope)
        )
        step = where((way == 0) | (way * slope > 0), 0.1 * slope, 0) + jump
        return w + step, step, slope

    def oh_lee(self, w: Any, nets: Any, epoch: Any) -> State:
        xp, (w1, w2) = self.xp, self.split(w)
        h = xp.tanh(0.5 * nets)
        slope, wanted = 0.5 - 0.5 * h * h, self.t - self.upper(w2, h)
        direction = self.correlate(wanted, h)
        response = self.upper(direction, h)
        eta = self.ratio((direction**2).sum(2), (response**2).sum(2))[..., None]
        eta = xp.where((epoch < 2) & (eta > 1), 1, eta)
        w2 = w2 + eta * direction
        beta = w2[..., :-1].mT @ (wanted - eta * response)
        zeta = self.ratio((beta**2).sum(1), ((w2[..., :-1] @ beta) ** 2).sum(1))[:, None]
        direction = self.lower(xp.clip(zeta * beta, -1 - h, 1 - h) * slope, self.x.T)
        response = self.lower(direction, self.x)
        eta = self.ratio((direction**2).sum(2), ((response * slope) ** 2).sum(2))[..., None]
        return self.join(w1 + eta * direction, w2), nets + eta * response, epoch + 1

    def first_states(self, w: Any) -> dict[str, State]:
        zero = 0 * w
        return {
            "ebp": (w,),
            "bold-driver": (w, *self.gradient(w), zero[:, :1] + 0.05),
            "dbd": (w, zero + 0.03, zero),
            "quickprop": (w, zero, zero),
            "oh-lee": (w, self.lower(self.split(w)[0], self.x), zero[0, 0]),
        }

    def step(self, trainer: str, state: State) -> Any:
        return getattr(self, trainer.replace("-", "_"))(*state)


def with_jax(file: str, seeds: range) -> dict[str, Any]:
    import jax

    race = Race(jax.numpy, file)
    curves: dict[str, Any] = {}
    score = jax.jit(race.score)
    for name, state in jax.jit(race.first_states)(race.start(seeds)).items():
        train = jax.jit(
            lambda state, count: jax.lax.fori_loop(0, count, lambda _, s: race.step(name, s), state)
        )
        curves[name] = []
        for count in np.diff(SCORED, prepend=0):
            state = train(state, count)
            curves[name].append(score(state[0]))
    return curves


def with_torch(file: str, seeds: range) -> dict[str, Any]:
    import torch

    torch.set_num_threads(len(os.sched_getaffinity(0)))
    torch.set_grad_enabled(False)
    race = Race(torch, file)
    curves: dict[str, Any] = {}
    for name, state in race.first_states(race.start(seeds)).items():
        for epoch in range(SCORED[-1] + 1):
            state = race.step(name, state) if epoch else state
            if epoch in SCORED:
                curves.setdefault(name, []).append(race.score(state[0]))
    return curves


def work(cores: set[int], seeds: range) -> dict[str, Any]:
    os.sched_setaffinity(0, cores)
    curves = (with_jax if sys.argv[1] == "jax" else with_torch)(sys.argv[2], seeds)
    return {
        name: np.array([[np.asarray(s) for s in scores] for scores in curve])
        for name, curve in curves.items()
    }


def main() -> None:
    cores = sorted(os.sched_getaffinity(0))[:SEEDS]
    shares = [{core} for core in cores] if sys.argv[3] == "processes" else [set(cores)]
    with multiprocessing.Pool(len(shares)) as pool:
        parts = pool.starmap(
            work, [(share, range(at, SEEDS, len(shares))) for at, share in enumerate(shares)]
        )
    print(
        json.dumps(
            {name: np.hstack([part[name][-1, [0, 3]] for part in parts]).tolist() for name in parts[0]}
        )
    )


if __name__ == "__main__":
    main()
