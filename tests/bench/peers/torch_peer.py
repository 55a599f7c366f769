"""PyTorch: torch_peer.py PATTERNS INPUTS HIDDEN OUTPUTS BATCH (0 is the full batch).

Prints the best microseconds per epoch of the fastest variant, on one thread. The gradients are written
out, since autograd and torch.compile are slower at these sizes. Minibatches are shuffled afresh for each
epoch.
"""
import sys
import time
from typing import Any

import torch
from torch import Tensor

SECONDS = 2


def rows(x: Tensor, t: Tensor, w1: Tensor, b1: Tensor, w2: Tensor, b2: Tensor, rate: float) -> None:
    h = torch.addmm(b1, x, w1, beta=0.5, alpha=0.5).tanh_()
    e = torch.addmm(b2, h, w2).sub_(t)
    d = torch.ops.aten.tanh_backward(e.mm(w2.t()), h)
    w2.addmm_(h.t(), e, alpha=-rate)
    b2.sub_(e.sum(0), alpha=rate)
    w1.addmm_(x.t(), d, alpha=-0.5 * rate)
    b1.sub_(d.sum(0), alpha=0.5 * rate)


def columns(x: Tensor, t: Tensor, w1: Tensor, b1: Tensor, w2: Tensor, b2: Tensor, rate: float) -> None:
    """Every array is transposed, which suits MKL better."""
    h = torch.addmm(b1, w1, x, beta=0.5, alpha=0.5).tanh_()
    e = torch.addmm(b2, w2, h).sub_(t)
    d = torch.ops.aten.tanh_backward(w2.t().mm(e), h)
    w2.addmm_(e, h.t(), alpha=-rate)
    b2.sub_(e.sum(1, True), alpha=rate)
    w1.addmm_(d, x.t(), alpha=-0.5 * rate)
    b1.sub_(d.sum(1, True), alpha=0.5 * rate)


def onednn(x: Tensor, t: Tensor, w1: Tensor, b1: Tensor, w2: Tensor, b2: Tensor, rate: float) -> None:
    """The two first-layer products are oneDNN's."""
    linear = torch.ops.mkldnn._linear_pointwise
    h = linear(x, w1.t() * 0.5, b1 * 0.5, "tanh", [], "")
    e = torch.addmm(b2, h, w2).sub_(t)
    d = torch.ops.aten.tanh_backward(e.mm(w2.t()), h)
    w2.addmm_(h.t(), e, alpha=-rate)
    b2.sub_(e.sum(0), alpha=rate)
    w1.sub_(linear(d.t(), x.t(), None, "none", [], "").t(), alpha=0.5 * rate)
    b1.sub_(d.sum(0), alpha=0.5 * rate)


def best_epoch(step: Any, transposed: bool, seconds: float) -> float:
    patterns, inputs, hidden, outputs, batch = map(int, sys.argv[1:])
    batch = min(batch or patterns, patterns)

    def uniform(scale: float, *shape: int) -> Tensor:
        return torch.empty(shape).uniform_(-scale, scale)

    def lay_out(*arrays: Tensor) -> list[Tensor]:
        return [torch.atleast_2d(a).t().contiguous() if transposed else a for a in arrays]

    weights = lay_out(
        uniform(inputs**-0.5, inputs, hidden),
        uniform(0.1, hidden),
        uniform(hidden**-0.5, hidden, outputs),
        uniform(0.1, outputs),
    )
    data = uniform(1, patterns, inputs), uniform(1, patterns, outputs)
    whole = [lay_out(*data)]

    def batches() -> Any:
        if batch == patterns:
            return whole
        order = torch.randperm(patterns)
        return zip(*(a[order].t().split(batch, 1) if transposed else a[order].split(batch) for a in data))

    def timed(epochs: int) -> float:
        start = time.perf_counter()
        for _ in range(epochs):
            for x, t in batches():
                step(x, t, *weights, 0.001 / batch)
        return (time.perf_counter() - start) / epochs

    best, end = timed(1), time.perf_counter() + seconds
    while time.perf_counter() < end:
        best = min(best, timed(int(0.02 / best) + 1))
    assert all(w.isfinite().all() for w in weights), "training diverged"
    return best


def main() -> None:
    torch.set_num_threads(1)
    torch.manual_seed(1)
    variants = [(onednn, False), (torch.jit.script(rows), False), (torch.jit.script(columns), True)]
    with torch.inference_mode():
        print(
            min(best_epoch(step, transposed, SECONDS / len(variants)) for step, transposed in variants) * 1e6
        )


if __name__ == "__main__":
    main()
