"""Writes oracle.csv: the training MSE after each epoch, from implementations other than ours.

Run it from this folder with NumPy, SciPy, PyTorch, JAX and optax installed. The problems are those of
rivals_test.cpp: 23 patterns, tanh hidden units, linear outputs, and numbers from `wobble`.
"""
import csv
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

import jax
import numpy as np
import optax
import scipy.sparse.linalg
import torch

jax.config.update("jax_enable_x64", True)
PATTERNS, EPOCHS = 23, 12
Vector = Any
Trajectory = Iterator[Vector]


def wobble(count: int, phase: float) -> Vector:
    index = np.arange(count)
    return np.sin(phase + index * index / 7)


class Problem:
    def __init__(self, sizes: str) -> None:
        counts = [int(count) for count in sizes.split("-")]
        self.shapes = list(zip(counts[1:], counts))
        self.inputs = torch.tensor(wobble(PATTERNS * counts[0], 1)).reshape(PATTERNS, -1)
        self.targets = torch.tensor(wobble(PATTERNS * counts[-1], 2)).reshape(PATTERNS, -1)
        self.start = wobble(sum(units * (inputs + 1) for units, inputs in self.shapes), 3) / 2

    def layers(self, flat: Vector) -> Iterator[tuple[Vector, Vector]]:
        for units, inputs in self.shapes:
            yield flat[: units * inputs].reshape(units, inputs), flat[units * inputs:][:units]
            flat = flat[units * (inputs + 1):]

    def errors(self, weights: Vector) -> Vector:
        values = self.inputs
        for number, (links, biases) in enumerate(self.layers(torch.as_tensor(weights))):
            values = (torch.tanh(values) if number else values) @ links.T + biases
        return (values - self.targets).ravel()

    def loss(self, weights: Vector) -> Vector:
        return self.errors(weights).square().sum() / (2 * PATTERNS)

    def gradient(self, weights: Vector) -> Vector:
        return torch.func.grad(self.loss)(torch.tensor(weights)).numpy()

    def gauss_newton(self, weights: Vector) -> Vector:
        jacobian = torch.func.jacrev(self.errors)(torch.tensor(weights)).numpy()
        return jacobian.T @ jacobian / PATTERNS


def pytorch(problem: Problem, kind: Callable[..., Any], **options: Any) -> Trajectory:
    weights = torch.tensor(problem.start, requires_grad=True)
    optimizer = kind([weights], **options)

    def evaluate() -> Vector:
        optimizer.zero_grad()
        loss = problem.loss(weights)
        loss.backward()
        return loss

    while True:
        optimizer.step(evaluate)
        yield weights.detach()


def lbfgs(problem: Problem, memory: int) -> Trajectory:
    return pytorch(problem, torch.optim.LBFGS, history_size=memory, max_iter=1, max_eval=26,
                   line_search_fn="strong_wolfe")


def muon(problem: Problem, rate: float, momentum: float) -> Trajectory:
    def as_tree(flat: Vector) -> list[Vector]:  # optax has a matrix as inputs by units
        return [part for links, biases in problem.layers(flat) for part in (links.T, biases)]

    optimizer, weights = optax.contrib.muon(rate, beta=momentum), problem.start
    state = optimizer.init(as_tree(weights))
    while True:
        changes, state = optimizer.update(as_tree(problem.gradient(weights)), state, as_tree(weights))
        weights = weights + np.concatenate([np.asarray(change).T.ravel() for change in changes])
        yield weights


def delta_delta(problem: Problem, rate: float, gamma: float) -> Trajectory:
    weights, rates, last = problem.start, rate, 0
    while True:
        gradient = problem.gradient(weights)
        rates = np.maximum(rates + gamma * gradient * last, rate / 1000)
        weights, last = weights - rates * gradient, gradient
        yield weights


def marquardt(problem: Problem, damping: float) -> Trajectory:
    weights = problem.start
    while True:
        damped = problem.gauss_newton(weights) + damping * np.eye(len(weights))
        trial = weights - np.linalg.solve(damped, problem.gradient(weights))
        kept = problem.loss(trial) < problem.loss(weights)
        weights, damping = (trial, damping / 2) if kept else (weights, damping * 4)
        yield weights


def moller(problem: Problem, sigma: float, lam: float) -> Trajectory:
    """The paper's steps 1 to 9 as they stand, with its symbols."""
    w, lam_bar, success, k = problem.start, 0.0, True, 1
    p = r = -problem.gradient(w)
    while True:
        if success:
            sigma_k = sigma / np.linalg.norm(p)
            delta = p @ (problem.gradient(w + sigma_k * p) - problem.gradient(w)) / sigma_k
        delta += (lam - lam_bar) * (p @ p)
        if delta <= 0:
            lam_bar = 2 * (lam - delta / (p @ p))
            delta, lam = -delta + lam * (p @ p), lam_bar
        mu, squared = p @ r, p @ p
        comparison = 2 * delta * float(problem.loss(w) - problem.loss(w + mu / delta * p)) / mu**2
        success = comparison >= 0
        if success:
            w, old, lam_bar = w + mu / delta * p, r, 0
            r = -problem.gradient(w)
            p = r if k % len(w) == 0 else r + (r @ r - r @ old) / mu * p
            if comparison >= 0.75:
                lam /= 4
        else:
            lam_bar = lam
        if comparison < 0.25:
            lam += delta * (1 - comparison) / squared
        k += 1
        yield w


def conjugate_gradient(problem: Problem) -> Trajectory:
    """With no hidden layer the loss is quadratic, and undamped SCG is the linear method."""
    matrix, right = problem.gauss_newton(problem.start), -problem.gradient(problem.start)
    for steps in range(1, 6):
        yield problem.start + scipy.sparse.linalg.cg(matrix, right, maxiter=steps, rtol=0)[0]


def cases() -> Iterator[tuple[str, str, str, Trajectory]]:
    for sizes in ("3-5-2", "2-4-3-1", "19-9-11"):
        problem = Problem(sizes)
        yield "rprop", sizes, "PyTorch", pytorch(problem, torch.optim.Rprop)
        yield "rprop:step=0.1,grow=1.4,shrink=0.3", sizes, "PyTorch", pytorch(
            problem, torch.optim.Rprop, lr=0.1, etas=(0.3, 1.4))
        yield "adam", sizes, "PyTorch", pytorch(problem, torch.optim.Adam, lr=0.01)
        yield "adam:rate=0.05,beta1=0.7,beta2=0.9,epsilon=0.01,decay=0.2", sizes, "PyTorch", pytorch(
            problem, torch.optim.AdamW, lr=0.05, betas=(0.7, 0.9), eps=0.01, weight_decay=0.2)
        yield "muon", sizes, "optax", muon(problem, 0.02, 0.95)
        yield "muon:rate=0.1,momentum=0.6", sizes, "optax", muon(problem, 0.1, 0.6)
        yield "lbfgs", sizes, "PyTorch", lbfgs(problem, 10)
        yield "lbfgs:memory=3", sizes, "PyTorch", lbfgs(problem, 3)
        yield "delta-delta:rate=0.1,gamma=0.5", sizes, "NumPy", delta_delta(problem, 0.1, 0.5)
        yield "scg", sizes, "NumPy", moller(problem, 1e-4, 1e-6)
        yield "lm", sizes, "NumPy", marquardt(problem, 0.001)
    yield "scg:lambda=1e-14", "7-2", "SciPy", conjugate_gradient(Problem("7-2"))


with open("oracle.csv", "w", newline="") as file:
    table = csv.writer(file, lineterminator="\n")
    table.writerow(["trainer", "network", "oracle", "mse"])
    for trainer, network, oracle, trajectory in cases():
        errors = map(Problem(network).errors, islice(trajectory, EPOCHS))
        table.writerow([trainer, network, oracle, " ".join(f"{e.square().mean():.12g}" for e in errors)])
