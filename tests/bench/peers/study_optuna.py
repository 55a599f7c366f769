"""The first seed of the tuned study with Optuna and PyTorch: study_optuna.py TABLE.npz...

Each process has one thread. There is no DataLoader and no pruning.
"""
import math
import os
import sys
from typing import Any

import optuna
import torch
from torch.nn import Linear, ReLU, Sequential
from torch.nn.functional import cross_entropy
from tuned_study import BATCH, HIDDEN, RANGES, SCORED, TRIALS, read_parts, report


def optimiser_for(trainer: str, weights: Any, o: dict[str, float]) -> Any:
    if trainer == "adamw":
        return torch.optim.AdamW(weights, o["rate"], weight_decay=o["decay"], fused=True)
    if trainer == "sgd":
        return torch.optim.SGD(weights, o["rate"], 1 - o["damping"], fused=True)
    return torch.optim.LBFGS(weights, history_size=round(o["memory"]), line_search_fn="strong_wolfe")


def tune(file: str, trainer: str) -> list[float]:
    torch.set_num_threads(1)
    train, validation, test = ((torch.tensor(x), torch.tensor(y).long()) for x, y in read_parts(file))

    def objective(trial: Any) -> float:
        torch.manual_seed(1)
        net = Sequential(Linear(train[0].shape[1], HIDDEN), ReLU(), Linear(HIDDEN, int(train[1].max()) + 1))
        for layer in net[::2]:
            torch.nn.init.kaiming_uniform_(layer.weight)
            torch.nn.init.zeros_(layer.bias)
        options = {name: trial.suggest_float(name, *ends, log=True) for name, ends in RANGES[trainer].items()}
        optimiser = optimiser_for(trainer, net.parameters(), options)

        def gradient(x: Any, y: Any) -> Any:
            optimiser.zero_grad()
            loss = cross_entropy(net(x), y)
            loss.backward()
            return loss

        best = math.inf
        for done, end in zip([0, *SCORED], SCORED):
            if trainer == "lbfgs":
                optimiser.param_groups[0].update(max_iter=end - done, max_eval=end - done + 2)
                optimiser.step(lambda: gradient(*train))
            for _ in range(0 if trainer == "lbfgs" else end - done):
                order = torch.randperm(len(train[0]))
                for batch in zip(*(part[order].split(BATCH) for part in train)):
                    gradient(*batch)
                    optimiser.step()
            with torch.no_grad():
                if (loss := cross_entropy(net(validation[0]), validation[1]).item()) < best:
                    best = loss
                    trial.set_user_attr("test", cross_entropy(net(test[0]), test[1]).item())
        return best

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=1))
    study.optimize(objective, TRIALS)
    return [study.best_trial.user_attrs["test"]]


if __name__ == "__main__":
    files = sorted(sys.argv[1:], key=os.path.getsize, reverse=True)
    report(tune, [(file, trainer) for file in files for trainer in RANGES])
