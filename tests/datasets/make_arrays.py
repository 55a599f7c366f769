"""Writes arrays.npz with NumPy: the same numbers, 0 to 23 in shape (2, 3, 4), in every dtype and order."""
from pathlib import Path

import numpy as np

numbers = np.arange(24).reshape(2, 3, 4)
arrays = {f"{kind}-{end}-{order}": np.array(numbers, dtype=mark + kind, order="C" if order == "c" else "F")
          for kind in "u1 i1 u2 i2 u4 i4 u8 i8 f2 f4 f8".split()
          for end, mark in (("little", "<"), ("big", ">"))
          for order in "cf"}
np.savez_compressed(Path(__file__).with_name("arrays.npz"), allow_pickle=False, **arrays,
                    halves=np.array([-1.5, 2.0 ** -24, 65504], dtype="f2"), truths=np.array([True, False]),
                    words=np.array(["é", "long"]), big_words=np.array(["é", "long"], dtype=">U4"),
                    bytes=np.array([b"a", b"long"]))
