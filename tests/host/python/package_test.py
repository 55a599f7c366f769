"""slalom.run and its result."""
import os
import signal
import subprocess
import sys

import numpy as np
import pandas as pd
import slalom
from support import Case


def table():
    random = np.random.default_rng(1)
    frame = pd.DataFrame({"size, in 'cm'": random.normal(size=200),
                          "code": pd.Categorical(random.choice([1, 2, 30], 200)),
                          "country": random.choice(["NA", "na", "?", "it's, \\ 5%"], 200),
                          "flag": random.random(200) < 0.5,
                          "day": pd.to_datetime(random.integers(19000, 19099, 200), unit="D")},
                         index=range(500, 700))
    frame.iloc[0, 0] = np.nan
    return frame.assign(kind=np.where(frame.code == 2, "two", "other"))


class Package(Case):
    def test_a_frame_keeps_its_types_and_predicts(self):
        frame = table().drop(columns="day")
        result = self.race("rprop", data=frame, epochs=100, save_weights=True)
        self.assertEqual(result.runs.network[0].split()[0], "10-5-2")  # a number, and 3 + 4 + 2 labels
        with self.assertWarnsRegex(UserWarning, "1 gap filled"):
            answers = result.predict(frame.drop(columns="kind"))
        pd.testing.assert_series_equal(answers.kind, frame.kind)

    def test_numbers_stay_numbers_and_dates_dates(self):
        frame = table()
        result = self.race("adam", data=(frame.drop(columns="kind"), frame.flag.astype(float).to_numpy()))
        self.assertTrue(result.runs.test_rmse.notna().all())
        self.assertEqual(result.runs.network[0], "11-5-1")  # the date is one number

    def test_arrays_give_what_their_file_gives(self):
        x = np.random.default_rng(1).normal(size=(60, 3))
        y = (x[:, 0] > 0).astype(int)
        np.savez("own.npz", x=x, y=y)
        result = self.race("rprop", data=(x, y), hidden=(4, 3), save_weights=True)
        from_file = self.race("rprop", data="own.npz", hidden="4,3", out="other")
        self.assertEqual(result.runs.train_mse[0], from_file.runs.train_mse[0])
        self.assertGreater((result.predict(x).iloc[:, 0] == y).mean(), 0.9)
        with self.assertRaisesRegex(slalom.Error, "save_weights=True"):
            from_file.predict(x)

    def test_a_sparse_matrix_gives_what_its_array_gives(self):
        try:
            from scipy import sparse
        except ImportError:
            self.skipTest("SciPy is not installed")
        x = sparse.random(80, 200, 0.05, random_state=1)
        y = np.where(np.arange(80) % 2, "odd", "even")
        result = self.race("rprop", data=(x, y), save_weights=True)
        dense = self.race("rprop", data=(x.toarray(), y), out="other")
        self.assertEqual(result.runs.train_mse[0], dense.runs.train_mse[0])
        self.assertTrue(result.predict(x).equals(result.predict(x.toarray())))

    def test_the_result_has_tables_a_verdict_and_a_report(self):
        result = self.race(("adam", {"label": "NA"}), "rprop", tune=2, title='"><b>')
        self.assertEqual(set(result.runs.trainer), {"NA", "rprop"})
        self.assertEqual([len(result.summary), len(result.trials), len(result.verdicts)], [2, 24, 2])
        self.assertEqual(str(result).splitlines(), list(result.verdicts.text))
        self.assertFalse(result.pairs.empty)
        self.assertEqual(result._repr_html_().count("<"), 2)

    def test_a_result_outlives_the_next_study_in_its_folder(self):
        first = self.race("rprop", save_weights=True)
        self.race("rprop", epochs=2, save_weights=True)
        self.assertEqual(first.runs.epochs[0], 20)
        with self.assertRaisesRegex(slalom.Error, "a later study has replaced"):
            first.predict("iris")

    def test_labels_that_look_like_formulas_come_back_as_they_were(self):
        frame = pd.DataFrame({"x": np.linspace(-1, 1, 40) ** 3, "kind": ["-ve"] * 20 + ["+ve"] * 20})
        result = self.race(("rprop", {"label": "=a"}), data=frame, save_weights=True)
        self.assertEqual(result.runs.trainer[0], "=a")
        self.assertEqual(set(result.predict(frame).kind), {"-ve", "+ve"})

    def test_add_takes_what_trainer_takes(self):
        result = self.race("rprop", add=("ebp", {"rate": 0.5}), seeds=6)
        self.assertEqual(list(result.summary.trainer), ["rprop", "ebp:rate=0.5"])

    def test_false_says_that_there_is_no_header(self):
        self.write("t.csv", "x,y\n" + "".join(f"{row * 7 % 11}.5,{row % 3}.5\n" for row in range(30)))
        self.assertIn("30 patterns", self.race("rprop", data="t.csv", header=True).text)
        with self.assertRaises(slalom.Error):  # the names are then cells, and no numbers
            self.race("rprop", data="t.csv", header=False, task="regress")

    def test_messages_become_exceptions_and_warnings(self):
        with self.assertRaisesRegex(slalom.Error, "^unknown option '--epocs'; did you mean '--epochs'"):
            slalom.run(epocs=3)
        with self.assertRaises(slalom.Error):
            slalom.load("absent")
        with self.assertWarnsRegex(UserWarning, "cannot separate trainers"):
            self.race("adam", "rprop", seeds=2)

    def test_progress_shows_and_ctrl_c_stops(self):
        script = "import slalom; slalom.run(data='xor', epochs=10**12)"
        with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE,
                              preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
            first = os.read(process.stderr.fileno(), 1000)
            process.send_signal(signal.SIGINT)
            self.assertIn(b"KeyboardInterrupt", process.stderr.read())
        self.assertIn(b"0 of 50 runs", first)
        self.assertIn("no run has finished", str(slalom.load("results")))
