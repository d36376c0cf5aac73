#!/usr/bin/python3
"""Baseline for `show pairs` of a synthetic toric study: bootstrap-t of the errors' mean length, and Romano-Wolf."""
import sys
from itertools import combinations

import numpy as np

RESAMPLES, AT_ONCE = 1999, 100
with open(sys.argv[1]) as file:
    names = [header.removesuffix(" predicted cyl") for header in next(file).split(",")[13:21:2]]
    first_eyes = {line[: line.index(",")]: line.replace(",,", ",0,") for line in file}
cells = np.loadtxt(list(first_eyes.values()), delimiter=",", usecols=range(11, 21))
vectors = cells[:, ::2] * np.exp(2j * np.radians(cells[:, 1::2]))
lengths = np.abs(vectors[:, :1] - vectors[:, 1:])

pairs = list(combinations(range(len(names)), 2))
differences = np.column_stack([lengths[:, a] - lengths[:, b] for a, b in pairs])
n, means = len(differences), differences.mean(0)
observed = np.abs(means) / (differences.std(0, ddof=1) / np.sqrt(n))
terms = np.hstack([differences - means, (differences - means) ** 2])

random, null = np.random.default_rng(1), []
for start in range(0, RESAMPLES, AT_ONCE):
    count = min(AT_ONCE, RESAMPLES - start)
    draws = random.integers(0, n, (count, n), dtype=np.int32) + n * np.arange(count, dtype=np.int32)[:, None]
    shift, square = np.hsplit(np.bincount(draws.ravel(), minlength=count * n).reshape(count, n) @ terms / n, 2)
    null.append(np.abs(shift) / np.sqrt((square - shift**2) / (n - 1)))
null = np.vstack(null)

adjusted, ranked = 0, np.argsort(-observed)
for k, pair in enumerate(ranked):
    adjusted = max(adjusted, (1 + np.sum(null[:, ranked[k:]].max(1) >= observed[pair])) / (1 + RESAMPLES))
    print(*(names[i] for i in pairs[pair]), means[pair], adjusted)
