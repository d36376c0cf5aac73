#!/usr/bin/python3
"""Baseline for `show pairs` of a synthetic chart study: clustered Welch tests, rank tests and Holm."""
import sys
from itertools import combinations

import numpy as np
from scipy.special import ndtr, stdtr

MEASURES = ["UDVA", "CDVA", "UIVA", "DCIVA", "UNVA", "DCNVA"]
with open(sys.argv[1]) as file:
    last = [line for line in file if ",3 months," in line]
kinds = [("patient", "S8"), ("lens", "S10")] + [(name, "f8") for name in MEASURES]
rows = np.loadtxt(last, delimiter=",", usecols=[0, 2, 4, 5, 6, 7, 8, 9], dtype=kinds)
groups = {}
for lens in np.unique(rows["lens"]):
    own = rows[rows["lens"] == lens]
    groups[lens.decode()] = own, np.unique(own["patient"], return_inverse=True)[1]


def mean_of(y, patient):
    sums, counts = np.bincount(patient, y - y.mean()), np.bincount(patient)
    return y.mean(), np.sum(sums**2 / (len(y) * (len(y) - counts))), len(counts) - 1


def rank_p(a, of_a, b, of_b):
    _, level, ties = np.unique(np.concatenate([a, b]), return_inverse=True, return_counts=True)
    n = len(level)
    scores = (np.cumsum(ties) - (ties - 1) / 2 - (n + 1) / 2)[level]
    first, second = scores[: len(a)] * len(b), scores[len(a) :] * len(a)
    by_patient = np.sum(np.bincount(of_a, first) ** 2) + np.sum(np.bincount(of_b, second) ** 2)
    variance = len(a) * len(b) / (n * (n - 1)) * (scores @ scores) * by_patient / (first @ first + second @ second)
    return 2 * ndtr(-max(0, abs(scores[: len(a)].sum()) - 0.5) / np.sqrt(variance))


tests = []
for measure in MEASURES:
    means = {lens: mean_of(own[measure], patient) for lens, (own, patient) in groups.items()}
    for a, b in combinations(groups, 2):
        (ma, va, da), (mb, vb, db) = means[a], means[b]
        p = 2 * stdtr((va + vb) ** 2 / (va**2 / da + vb**2 / db), -abs(ma - mb) / np.sqrt(va + vb))
        ranks = rank_p(groups[a][0][measure], groups[a][1], groups[b][0][measure], groups[b][1])
        tests.append((p, measure, a, b, ma - mb, ranks))
adjusted = 0
for k, (p, *rest) in enumerate(sorted(tests)):
    adjusted = max(adjusted, min(1, p * (len(tests) - k)))
    print(*rest, p, adjusted)
