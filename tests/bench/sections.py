"""A function for each table of docs/performance.md."""
import csv
import os
import re

import measure
from claims import claims
from communities import communities, short_chains
from measure import has, header, mean, peer, planted, row, solved
from pixels import pixels
from tables import coolers, long_table, tables
from verdicts import verdicts

SEEDS = range(1001, 1011)
RINGS = [
    "gaussian -k 1 --snr 1.5", "gaussian -k 2 --snr 1", "gaussian -k 2 --snr 0.7",
    "gaussian -k 4 --snr 1", "gaussian -k 4 --snr 0.5", "gaussian -k 4 --snr 0.35",
    "gaussian -k 4 --snr 0.3", "gaussian -k 8 --snr 0.25", "smallworld -k 4 --eps 0.1",
    "smallworld -k 4 --eps 0.3", "smallworld -k 4 --eps 0.5", "poisson -k 3 --mu 6 --nu 1",
    "poisson -k 3 --mu 4 --nu 1",
]


def accuracy():
    with_r = has("r-cran-seriation")
    header("n = 1000", "`grow` missed, %", "Process, s", "`OLO_ward` missed, %", "Its call, s",
           "Its process, s")
    for ring in RINGS:
        ours, theirs = [], []
        for seed in SEEDS:
            instance = f"--model {ring} -n 1000 --seed {seed}"
            ours.append(solved(instance))
            if with_r and seed < SEEDS[2]:
                planted(f"generate {instance} --format matrix -o matrix.tsv")
                timing = peer("olo", "matrix.tsv", "order.txt")
                theirs.append(dict(solved(f"{instance} --answer order.txt"),
                                   seconds=float(timing.out), wall=timing.seconds))
        row(f"`{ring}`", 100 * mean(ours, "missed_fraction"), mean(ours, "wall"),
            *([100 * mean(theirs, "missed_fraction"), mean(theirs, "seconds"), mean(theirs, "wall")]
              if theirs else ["skipped"] * 3))


def bare():
    header("n = 1000", "True model, missed %", "Bare file, missed %", "Right k", "Process, s")
    for ring in [RINGS[i] for i in (1, 3, 4, 6, 8, 11)]:
        told, untold = [], []
        for seed in SEEDS:
            instance = f"--model {ring} -n 1000 --seed {seed}"
            planted(f"generate {instance} -o matrix.npy --truth truth.txt")
            told.append(solved(instance))
            untold.append(solved("matrix.npy --truth truth.txt"))
        right = sum(a["k"] == b["k"] for a, b in zip(told, untold))
        row(f"`{ring}`", 100 * mean(told, "missed_fraction"), 100 * mean(untold, "missed_fraction"),
            f"{right} of {len(SEEDS)}", mean(untold, "wall"))


def real():
    if all(has(f"r-cran-{name}") for name in ("seriation", "qtl", "mlbench", "janeaustenr")):
        header("Matrix", "n", "Missed, %", "R's best", "Shift", "R's best", "Seconds", "R's, all methods")
        print(measure.once(["Rscript", f"{measure.HERE}/real.R", f"{measure.BUILD}/planted"]).out)


def scale():
    header("Instance", "n", "Process, s", "Peak MB", "Missed, %")
    for ring, sizes in (("gaussian -k 4 --snr 1", (1000, 10**4)),
                        ("smallworld -k 4 --eps 0.1", (10**5, 10**6)),
                        ("smallworld -k 4 --eps 0.00001 --algo greedy", (10**5, 10**6))):
        for n in sizes:
            words = f"--model {ring} -n {n} --seed {SEEDS[0]}"
            timing = planted(f"solve {words} -o order.txt", 5)
            # Not parsed here: a child's peak memory starts from this process's own.
            planted(f"solve {words} --answer order.txt --json -o answer.json")
            with open("answer.json") as answer:
                missed = re.search(r'"missed_fraction": ([^,]+)', answer.read(2000))[1]
            row(f"`{ring}`", f"{n:,}", timing.seconds, timing.megabytes, 100 * float(missed))


def gibbs():
    model = "--model sibm -a 16 -b 4"
    planted(f"generate {model} -n 10000 -o graph.edges")
    header("beta", "alpha", "planted, millions a second", "graph-tool", "Ratio")
    for beta, alpha, sweeps in ((0.03, 0.36, 20000), (0.03, 4, 20000), (0.05, 0.6, 50000),
                                (0.1, 1.2, 300000)):
        run = solved(f"{model} -n 10000 --beta {beta} --alpha {alpha} --sweeps {sweeps} "
                     "--threads 1", 3)
        ours = run["moves"] / run["wall"] / 1e6
        theirs = has("python3-graph-tool") and float(peer("glauber", "graph.edges", beta).out) / 1e6
        row(beta, alpha, ours, *([theirs, ours / theirs] if theirs else ["skipped"] * 2))
    ours = planted(f"solve {model} -n 100000 --step 0 -o sides.tsv", 9).seconds
    theirs = has("python3-igraph") and float(peer("block_model", 100000).out)
    print()
    header("Drawing the graph, n = 100,000", "planted's process, s", "igraph's call, s", "Ratio")
    row("a = 16, b = 4", ours, *([theirs, theirs / ours] if theirs else ["skipped"] * 2))


def export():
    planted("generate --model gaussian -n 1000 -k 4 --snr 1 -o matrix.npy --truth order.txt")
    ours = planted("export matrix.npy --answer order.txt --figure heatmaps --size 1600x800 "
                   "-o ours.png", 9).seconds
    header("planted's process, s", "matplotlib's process, s", "Ratio", "Without its imports, s",
           "Ratio")
    if not has("python3-matplotlib"):
        return row(ours, *["skipped"] * 4)
    theirs = peer("heatmaps", "matrix.npy", "order.txt", "theirs.png", repeats=5)
    row(ours, theirs.seconds, theirs.seconds / ours, float(theirs.out), float(theirs.out) / ours)


def screen():
    os.environ.update(PLANTED=f"{measure.BUILD}/planted",
                      PLANTED_SOURCE=os.path.abspath(f"{measure.HERE}/../.."))
    header("Instance, at 200x55", "Slowest median, ms", "Where", "Slowest 95th percentile, ms",
           "CPU in 2 s idle, ms")
    for words in ("gaussian -n 1000 -k 4 --snr 1", "sibm -n 1000 -m 3",
                  "gaussian -n 10000 -k 4 --snr 1",
                  "smallworld -n 1000000 -k 4 --eps 0.1 --algo grow"):
        lines = measure.once([f"{measure.BUILD}/tests/bench/bench_screen", "200x55", "--model",
                              *words.split()]).out.splitlines()
        *timed, idle = list(csv.reader(lines))[1:]
        timed = [fields for fields in timed if fields[2]]
        worst = max(timed, key=lambda fields: float(fields[2]))
        row(f"`{words}`", worst[2], f"{worst[0]}, {worst[1]}",
            max(float(fields[3]) for fields in timed), idle[4])


def both_sizes(label, command, small, large):
    """`command` has {n} for the size."""
    cells = [(f"{n:,}", planted(command.format(n=n), 3).seconds) for n in (small, large)]
    row(label, *cells[0], *cells[1])


def everything():
    dense = "--model gaussian -n {n} -k 4 --snr 1"
    sparse = "--model smallworld -n {n} -k 4 --eps 0.1"
    sibm = "--model sibm -n {n} -m 5"
    header("Command", "Small n", "Seconds", "Large n", "Seconds")
    for algo, large in (("grow", 5000), ("greedy", 5000), ("threshold", 5000), ("lp", 2000),
                        ("ilp", 2000), ("spectral", 5000), ("neighbours", 5000), ("gibbs", 1000)):
        both_sizes(f"solve, `{algo}`", f"solve {dense} --algo {algo}", 100, large)
    both_sizes("solve, `exact`", "solve --model gaussian -n {n} -k 2 --snr 0.5 --algo exact", 10, 16)
    for algo in ("gibbs", "metropolis", "anneal", "belief"):
        both_sizes(f"solve, `{algo}` on a block model", f"solve {sibm} --algo {algo}", 200, 10**5)
    both_sizes("generate, votes", "generate --model sibm -n {n} -m 101 --samples {n}.csv", 200, 20000)
    for algo in ("vote", "revote"):
        both_sizes(f"solve, `{algo}`", "solve --samples {n}.csv --algo " + algo, 200, 20000)
    both_sizes("solve, sparse", f"solve {sparse}", 100, 10**5)
    both_sizes("explain, sparse", f"explain {sparse}", 100, 10**5)
    both_sizes("explain, dense", f"explain {dense}", 100, 5000)
    both_sizes("explain, block model", f"explain {sibm}", 200, 10**5)
    both_sizes("compare", f"compare {dense}", 100, 500)
    both_sizes("theory", f"theory {dense}", 100, 10**6)
    both_sizes("sweep, 50 trials", f"sweep {dense} --vary snr=0.6:1.4:5 --trials 10", 100, 1000)
    for figure, instance, large in (
            ("heatmaps", dense, 5000), ("diff", sparse, 10**5), ("graph", sparse, 10**5),
            ("defect", sparse, 10**5), ("spins", sibm, 10**5), ("trace", sibm, 10**5),
            ("matrix", dense, 5000), ("move", dense, 5000), ("positions", sparse, 10**5),
            ("theory", dense, 10**6), ("algorithm", dense + " --algo threshold", 5000),
            ("confidence", dense + " --algo gibbs", 500),
            ("phase", dense + " --vary snr=0.6:1.4:5 --trials 4", 1000)):
        both_sizes(f"export, `{figure}`", f"export {instance} --figure {figure} -o figure.png", 100, large)
    for ending in ("pdf", "svg"):
        both_sizes(f"export, `heatmaps` as .{ending}",
                   f"export {dense} --figure heatmaps -o figure.{ending}", 100, 5000)
    formats(dense, sparse)


def formats(dense, sparse):
    for ending, instance, large in (("csv", dense, 5000), ("csv.gz", dense, 5000),
                                    ("npy", dense, 5000), ("edges", sparse, 10**6),
                                    ("mtx", sparse, 10**6)):
        both_sizes(f"write .{ending}", f"generate {instance} -o {{n}}.{ending}", 100, large)
        stated = instance.replace("-n {n} ", "")
        both_sizes(f"read .{ending}", f"theory {{n}}.{ending} {stated} --shape ring", 100, large)
    both_sizes("solve a bare .npy", "solve {n}.npy", 100, 5000)
    for n in (100, 10**6):
        with open(f"{n}.edges") as numbered, open(f"{n}.txt", "w") as named:
            named.writelines("gene{} gene{}\n".format(*line.split())
                             for line in numbered if line[0].isdigit())
    both_sizes("read a list of names",
               "theory {n}.txt --model smallworld -k 4 --eps 0.1 --shape ring", 100, 10**6)
    for n in (100, 2000):
        with open(f"{n}.bg2", "w") as dump:
            dump.writelines(f"chr1\t{u}000\t{u + 1}000\tchr1\t{v}000\t{v + 1}000\t{5000 // (v - u)}\n"
                            for u in range(1, n + 1) for v in range(u + 1, n + 1))
    both_sizes("read a cooler dump", "theory {n}.bg2 --model poisson --mu 6 -k 3 --shape ring", 100, 2000)
    both_sizes("solve a cooler dump", "solve {n}.bg2 --shuffle", 100, 2000)


ALL = {function.__name__: function
       for function in (accuracy, bare, real, claims, tables, long_table, coolers, scale,
                        gibbs, short_chains, communities, export, screen,
                        pixels, verdicts, everything)}
