"""A scratch folder for each test, and the manual's examples."""
import os
import re
import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path

import numpy as np
import slalom
from slalom._program import program

PAGE = Path(__file__).resolve().parents[3] / "docs/python.md"
SMALL = dict(data="iris", hidden=5, epochs=20, every=1, precision="f64", progress=False)


def examples():
    """The page's blocks as (language, file name or '', text). Other pages' tests run `sh` blocks."""
    for language, text in re.findall(r"(?ms)^```(bash|python)\n(.*?)^```", PAGE.read_text()):
        name = re.match(r"# (\w+\.py)\n", text)
        yield language, name[1] if name else "", text


# Cuts each race down to one seed, and the standard benchmark to two trials on two of its datasets.
QUICK_SLALOM = """
slalom() {
  if [[ $1 == run ]]; then set -- "$@" --seeds 1; fi
  if [[ $2 == standard ]]; then set -- "$@" --tune 2 --data glass --data yacht; fi
  "$PROGRAM" "$@"
  if [[ $1 == run ]]; then cat results/runs.csv >> raced.csv; fi
}
"""


def run_readme(with_torch):
    """Runs the README's `console` examples that need PyTorch, or the others. Gives the rows of their runs."""
    lines = re.findall(r"(?m)^\$ ((?:slalom|cmake -S mine) .*)", (PAGE.parents[1] / "README.md").read_text())
    script = QUICK_SLALOM + "\n".join(line for line in lines if ("torch." in line) == with_torch)
    done = subprocess.run(["bash", "-exc", script], capture_output=True, text=True,
                          env={**os.environ, "PROGRAM": program(), "SLALOM_PYTHON": sys.executable})
    assert done.returncode == 0, done.stderr
    return Path("raced.csv").read_text()


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def write(self, name, text):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(textwrap.dedent(text))
        return name

    def trainer(self, body, name="mine.py", top="pass"):
        head = f'import slalom, numpy as np; {top}\nclass Mine(slalom.Trainer):\n    "a test"\n'
        return self.write(name, head + textwrap.indent(textwrap.dedent(body).strip("\n"), "    "))

    def command(self, *words, status=0, typed="", **environment):
        done = subprocess.run([program(), *words], input=typed, capture_output=True, text=True,
                              env={**os.environ, "SLALOM_PYTHON": sys.executable, **environment})
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def race(self, *trainers, **options):
        seeds = 6 if len(trainers) > 1 else 1
        return slalom.run(trainer=list(trainers), **{**SMALL, "seeds": seeds, **options})

    def assert_follow(self, ours, *others, **options):
        """The same curve to 1e-8, for the same work."""
        result = self.race(ours, *others, **options)
        first, *rest = (curve for _, curve in result.curves.groupby("trainer", sort=False))
        self.assertEqual(len(rest), len(others))
        self.assertLess(first.train_mse.iloc[-1], 0.8 * first.train_mse.iloc[0])
        for curve in rest:
            np.testing.assert_allclose(curve.train_mse, first.train_mse, rtol=1e-8)
            np.testing.assert_allclose(curve.work, first.work)
        return result
