"""How often the claims about a file are false: a band in noise, and a cut in one line or ring."""
import json
import os
import subprocess
import sys

from measure import PYTHON, header, row

# Sizes of noise matrices, and how many of each for every law: 100 in all.
SIZES = {10: 20, 14: 15, 20: 15, 30: 15, 50: 15, 100: 12, 200: 5, 400: 2, 1000: 1}
DRAWS = 10


def claims():
    import measure
    if subprocess.run([PYTHON, "-B", __file__, os.path.join(measure.BUILD, "planted")]).returncode:
        measure.SKIPPED.add("numpy")


def main(program, seed):
    import numpy as np
    rng = np.random.default_rng(seed)

    def solve(matrix, *options):
        upper = np.triu(matrix, 1).astype(np.float32)
        order = rng.permutation(len(matrix))
        np.save("claims.npy", (upper + upper.T)[np.ix_(order, order)])
        words = [program, "solve", "claims.npy", "--json", "--threads", "1", *(options or ["--weights"])]
        return json.loads(subprocess.run(words, capture_output=True, check=True).stdout)

    def levels(n):
        bias = rng.lognormal(0, .7, n)
        return np.outer(bias, bias)

    def lags(n, ring=False):
        gap = abs(np.arange(n)[:, None] - np.arange(n))
        return np.minimum(gap, n - gap) if ring else gap

    def gaps(n):
        places = rng.random(n)
        return abs(places[:, None] - places)

    noise = {"Gaussian": lambda n: rng.normal(size=(n, n)),
             "Lognormal": lambda n: rng.lognormal(0, 2, (n, n)),
             "Correlations of 50 independent samples": lambda n: np.corrcoef(rng.normal(size=(n, 50))),
             "Random graph with hubs": lambda n: rng.random((n, n)) < levels(n) * 6 / n,
             "Counts of uneven coverage": lambda n: rng.poisson(3 * levels(n))}
    header("Noise", "Given a band, of 100")
    for name, draw in noise.items():
        row(name, sum(not solve(draw(n))["no_band"] for n, count in SIZES.items() for _ in range(count)))

    print()
    header("Counts at n = 10, with mean", "Given a band, of 40")
    for name, mean in {"120 / (1 + lag)": 120 / (1 + lags(10)), "50 exp(-lag / 3)": 50 * np.exp(-lags(10) / 3),
                       "50 / (1 + lag)": 50 / (1 + lags(10))}.items():
        row(name, sum(not solve(rng.poisson(mean))["no_band"] for _ in range(40)))

    n = 150
    whole = {"Gaussian ring, k = 4": lambda: solve(rng.normal(2.5 * (lags(n, True) <= 4))),
             "Fading Gaussian line": lambda: solve(rng.normal(np.exp(-lags(n) / 10), .4)),
             "Deep counts": lambda: solve(rng.poisson(levels(n) * 100 / (1 + lags(n)))),
             "Sparse counts": lambda: solve(rng.poisson(levels(n) * 4 / (1 + lags(n)))),
             "Small world": lambda: solve(rng.random((n, n)) < .8 * (lags(n, True) <= 4) + .01),
             "Geometric graph": lambda: solve(rng.random((n, n)) < .7 * (gaps(n) < .1)),
             "Noisy distances": lambda: solve(abs(rng.normal(gaps(n), .02)), "--distance")}
    print()
    header("One line or ring", f"In one piece with no strays, of {DRAWS}")
    for name, draw in whole.items():
        answers = [draw() for _ in range(DRAWS)]
        row(name, sum(len(a["pieces"]) == 1 + len(a["no_data"]) and a["structure"] != "none" for a in answers))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 1)
