"""scikit-learn's MLPClassifier on a LIBSVM file as a float32 CSR matrix.

Usage: sparse_peer.py FILE TRAINING_ROWS HIDDEN BATCH EPOCHS RATE
Prints the seconds of the quickest epoch, and the error on the remaining rows.
"""
import json
import sys
import time

import numpy as np
from sklearn.datasets import load_svmlight_file
from sklearn.neural_network import MLPClassifier


def main() -> None:
    trained, hidden, batch, epochs = map(int, sys.argv[2:6])
    x, y = load_svmlight_file(sys.argv[1], dtype=np.float32)
    x_train, y_train, classes = x[:trained], y[:trained], np.unique(y)
    network = MLPClassifier((hidden,), batch_size=batch, learning_rate_init=float(sys.argv[6]), alpha=0,
                            random_state=1)
    seconds = []
    for _ in range(epochs):
        start = time.perf_counter()
        network.partial_fit(x_train, y_train, classes=classes)  # one shuffled epoch of Adam
        seconds.append(time.perf_counter() - start)
    print(json.dumps([min(seconds), 1 - network.score(x[trained:], y[trained:])]))


if __name__ == "__main__":
    main()
