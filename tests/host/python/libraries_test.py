"""The real PyTorch and optax."""
import inspect

import numpy as np
import slalom
import torch
from support import Case, run_readme

OPTAX = "adabelief adafactor adagrad adamw lamb lbfgs lion rmsprop rprop sgd contrib.muon".split()
OPTIMISER = """
    import torch
    class Mine(torch.optim.Optimizer):
        def __init__(self, params, lr=0.1):
            super().__init__(params, dict(lr=lr))
            assert [tuple(p.shape) for p in params] == [(5, 4), (5,), (3, 5), (3,)]
        def shift(self, amount):
            for p in self.param_groups[0]["params"]:
                p.data = p.data + amount
        def train(self): self.shift(1)
        def eval(self): self.shift(-1)
        def step(self, closure=None):
            self.shift(-1)
            self.zero_grad()
            closure()
            for p in self.param_groups[0]["params"]:
                p.data = p.data - self.param_groups[0]["lr"] * p.grad
            self.shift(1)
    """


class Libraries(Case):
    def test_adam_follows_ours(self):
        self.assert_follow("adam:rate=0.01", "torch.Adam:lr=0.01", "optax.adam:learning_rate=0.01")

    def test_keywords_tuples_and_schedules_pass_through(self):
        common = "schedule=linear,warmup=0.1,batch=16"
        self.assert_follow(f"adam:rate=0.02,beta1=0.8,beta2=0.9,decay=0.1,{common}",
                           f"torch.AdamW:lr=0.02,betas=(0.8,0.9),weight_decay=0.1,foreach=True,{common}",
                           f"optax.adamw:learning_rate=0.02,b1=0.8,b2=0.9,weight_decay=0.1,{common}")

    def test_rprop_follows_ours(self):
        self.assert_follow("rprop", "torch.Rprop:batch=full", epochs=40)

    def assert_learn(self, names, declining=()):
        result = self.race(*names, precision="f32", epochs=5, jobs=1)
        for name, runs in result.runs.groupby("trainer"):
            with self.subTest(name):
                if name in declining:
                    self.assertEqual(set(runs.status), {"declined"})
                    self.assertIn(declining[name], runs.message.iloc[0])
                else:
                    curve = result.curves[(result.curves.trainer == name) & (result.curves.seed == 1)]
                    self.assertEqual(set(runs.status), {"epochs"})
                    self.assertLess(curve.train_mse.iloc[-1], curve.train_mse.iloc[0])

    def test_every_torch_optimiser_learns_or_declines(self):
        names = [f"torch.{name}" for name, value in inspect.getmembers(torch.optim, inspect.isclass)
                 if torch.optim.Optimizer in value.__mro__[1:]]
        self.assertGreaterEqual(len(names), 14)
        self.assert_learn(names, {"torch.SparseAdam": "dense gradients", "torch.Muon": "2D"})

    def test_optax_optimisers_learn(self):
        self.assert_learn([f"optax.{name}" for name in [*OPTAX, "contrib.schedule_free_adamw"]])

    def test_the_rate_the_batch_and_given_ranges_are_tuned(self):
        trials = self.race("torch.AdamW:betas=(0.5..0.6,0.99)", tune=6, epochs=2).trials
        drawn = [dict(pair.split("=") for pair in text.split(",")) for text in trials.parameters]
        for name in "lr", "batch", "betas-1":
            self.assertGreater(len({one[name] for one in drawn}), 2)
        self.assertTrue(all(0.5 <= float(one["betas-1"]) <= 0.6 for one in drawn))
        self.assertEqual({one["betas-2"] for one in drawn}, {"0.99"})
        self.command("run", "results/tuned.toml", "--dry-run")

    def test_anybodys_optimiser_with_a_closure_and_two_modes(self):
        self.write("theirs/optim.py", OPTIMISER)
        curves = self.race("ebp:rate=0.1,momentum=0,batch=32", "theirs.optim.Mine").curves
        ours, theirs = (curve.train_mse for _, curve in curves.groupby("trainer"))
        np.testing.assert_allclose(theirs, ours, rtol=1e-8)

    def test_a_class_of_the_calling_script_races(self):
        rate = 0.1

        class Descent(slalom.Trainer):
            def step(self, net):
                net.add_gradient(net.weights, -rate, net.weights)

        result = self.assert_follow("ebp:rate=0.1,momentum=0", Descent)
        self.assertIn("Descent", set(result.runs.trainer))

    def test_the_readmes_example_works(self):
        self.assertRegex(run_readme(with_torch=True), r"yacht,6-32-1,torch\.\w+,1,work,")

    def test_a_schedule_needs_a_rate(self):
        self.assertIn("no rate for a schedule", self.race("optax.lbfgs:schedule=cosine").runs.message[0])

    def test_a_wrong_name_gets_a_suggestion(self):
        with self.assertRaisesRegex(slalom.Error, "did you mean 'torch.AdamW'"):
            self.race("torch.adamw")
