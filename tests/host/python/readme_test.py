"""The README's `console` examples. libraries_test has the one that needs PyTorch."""
from support import Case, run_readme


class Readme(Case):
    def test_the_console_examples_work(self):
        rows = [(40 + row * 37 % 101, "High" if row % 3 else "Low", row % 7) for row in range(80)]
        self.write("houses.csv", "area,price,street\n" + "".join(
            f"{area}.5,{3 * area + 11 * noise}.5,{street}\n" for area, street, noise in rows))
        raced = run_readme(with_torch=False)
        for row in (r"yacht,6-32-1,mine/build/mine\.so,1,work,", r"yacht,6-32-1,mine\.py,1,work,",
                    r"houses\.csv,\d+-30-1,lbfgs,", r"houses\.csv,\d+-30-1,adam"):
            self.assertRegex(raced, row)
