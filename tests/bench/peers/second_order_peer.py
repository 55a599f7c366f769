"""second_order_peer.py lbfgs|lm DATA.npz HIDDEN f32|f64 ITERATIONS

Prints the microseconds per iteration of PyTorch's L-BFGS, or of the faster of SciPy's least_squares methods.
Both get written-out derivatives. An iteration of least_squares is one trial step, as an epoch of lm is.
"""
import sys
import time
from typing import Any

import numpy as np
import scipy.optimize
import torch


def split(flat: Any, x: Any, y: Any, hidden: int) -> tuple[Any, Any]:
    """Both layers' weights. The inputs already end in a column of ones."""
    first = hidden * x.shape[1]
    return flat[:first].reshape(hidden, -1), flat[first:].reshape(y.shape[1], -1)


def lbfgs(x: Any, y: Any, hidden: int, start: Any, iterations: int) -> float:
    x, y, flat = torch.tensor(x.T.copy()), torch.tensor(y.T.copy()), torch.tensor(start)
    w1, w2 = split(flat, x.T, y.T, hidden)

    def closure() -> Any:
        with torch.no_grad():
            h = (0.5 * w1 @ x).tanh_()
            e = torch.addmm(w2[:, -1:], w2[:, :-1], h).sub_(y)
            d = torch.ops.aten.tanh_backward(w2[:, :-1].T @ e, h)
            upper = torch.cat([e @ h.T, e.sum(1, True)], 1)
            flat.grad = torch.cat([0.5 * (d @ x.T).ravel(), upper.ravel()]) / x.shape[1]
            return e.square().sum() / (2 * x.shape[1])

    optimiser = torch.optim.LBFGS(
        [flat],
        max_iter=iterations,
        max_eval=100 * iterations,
        history_size=10,
        tolerance_grad=0,
        tolerance_change=0,
        line_search_fn="strong_wolfe",
    )
    closure()
    began = time.perf_counter()
    optimiser.step(closure)
    return (time.perf_counter() - began) / int(optimiser.state[flat]["n_iter"])


def least_squares(x: Any, y: Any, hidden: int, start: Any, iterations: int) -> float:
    def values(flat: Any) -> tuple[Any, Any]:
        w1, w2 = split(flat, x, y, hidden)
        return np.column_stack([np.tanh(0.5 * x @ w1.T), x[:, -1]]), w2

    def residuals(flat: Any) -> Any:
        h, w2 = values(flat)
        return (h @ w2.T - y).ravel()

    def jacobian(flat: Any) -> Any:
        h, w2 = values(flat)
        lower = (w2[:, :-1] * (0.5 - 0.5 * h[:, None, :-1] ** 2))[..., None] * x[:, None, None]
        upper = np.eye(y.shape[1])[..., None] * h[:, None, None]
        return np.hstack([lower.reshape(y.size, -1), upper.reshape(y.size, -1)])

    def timed(method: str) -> float:
        began = time.perf_counter()
        result = scipy.optimize.least_squares(
            residuals, start, jacobian, method=method, max_nfev=iterations, ftol=1e-15, xtol=1e-15, gtol=1e-15
        )
        return (time.perf_counter() - began) / int(result.nfev)

    return min(timed("lm"), timed("trf"))


def main() -> None:
    trainer, file, hidden, precision, iterations = sys.argv[1:]
    torch.set_num_threads(1)
    kind = np.float32 if precision == "f32" else np.float64
    data = np.load(file)
    x, y = np.column_stack([data["x_train"], np.ones(len(data["x_train"]))]).astype(kind), data[
        "y_train"
    ].astype(kind)
    count = int(hidden) * x.shape[1] + y.shape[1] * (int(hidden) + 1)
    start = (np.random.default_rng(1).uniform(-1, 1, count) * (6 / (x.shape[1] + int(hidden))) ** 0.5).astype(
        kind
    )
    method = lbfgs if trainer == "lbfgs" else least_squares
    print(min(method(x, y, int(hidden), start, int(iterations)) for _ in range(2)) * 1e6)


if __name__ == "__main__":
    main()
