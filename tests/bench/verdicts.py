"""How often `explain` blames the data when some built-in method would have done far better.

VERDICT_FAILURES sets how many failed answers are judged, VERDICT_SEED the first seed, and
VERDICT_VERBOSE lists the exceptions.
"""
import collections
import itertools
import json
import os
import random

import measure

FAILURES = int(os.environ.get("VERDICT_FAILURES", 250))
FIRST_SEED = int(os.environ.get("VERDICT_SEED", 1))

RING_ALGORITHMS = ["grow", "grow --effort 0.05", "greedy", "gibbs --sweeps 10", "exact",
                   "threshold", "lp", "ilp", "spectral", "neighbours"]
# A sampler is judged apart: one draw from the posterior can land on the truth by chance.
RING_RIVALS = ["grow --effort 8", "exact", "greedy", "threshold", "lp", "ilp", "spectral",
               "neighbours"]
RING_SAMPLERS = ["gibbs --sweeps 40"]
GRAPH_ALGORITHMS = ["anneal", "anneal --sweeps 3", "belief", "gibbs"]
GRAPH_RIVALS = ["anneal --effort 4 --sweeps 400", "belief"]
GRAPH_SAMPLERS = ["gibbs -m 9"]

# `judged` is what explain is told, and `told` states the true model.
Case = collections.namedtuple("Case", "kind judged told rivals samplers algorithms")


def report(words):
    """The JSON of a command, or None where the algorithm refuses the instance."""
    try:
        return json.loads(measure.planted(f"{words} --threads 1 --json").out)
    except RuntimeError:
        return None


def ring_model(rng):
    n, k = rng.choice([14, 40, 60, 90]), rng.choice([1, 2, 2, 3])
    strength = rng.uniform(0.6, 1.5)
    laws = rng.choice([
        f"gaussian --snr {strength * (1.5 if k == 1 else 1.2 / k):.2f}",
        f"poisson --nu 1 --mu {1 + strength * 9 / k ** 0.7:.2f}",
        f"bernoulli -p {min(0.97, 0.7 * strength):.2f} -q {0.02 * k * k:.2f}",
        f"smallworld --eps {0.11 * k / strength:.2f}"])
    return n, f"--model {laws} -k {k} --shape {rng.choice(['ring', 'ring', 'line'])}"


def rewrite_weights(source, target, change):
    with open(source) as rows, open(target, "w") as out:
        out.write(next(rows))
        for row in rows:
            name, *cells = row.rstrip("\n").split(",")
            out.write(",".join([name] + [f"{change(float(cell)):.6g}" for cell in cells]) + "\n")


def cases(seed):
    rng = random.Random(seed)
    n, model = ring_model(rng)
    ring = (RING_RIVALS, RING_SAMPLERS, RING_ALGORITHMS)
    drawn = f"{model} -n {n} --seed {seed}"
    measure.planted(f"generate {drawn} -o ring.csv --format matrix --truth truth.txt")
    stated = f"ring.csv --truth truth.txt {model}"
    if seed % 4 < 2:
        return Case("drawn rings and lines", drawn, drawn, *ring)
    if seed % 4 == 2:
        # The same evidence on another scale, which the fit must see through.
        rewrite_weights("ring.csv", "bare.csv", rng.choice([lambda w: w, lambda w: 1.6 ** w]))
        return Case("bare files", "bare.csv --weights --truth truth.txt", stated, *ring)
    b = rng.choice([0.3, 1, 2])
    laws = f"--model sibm -a {(b ** 0.5 + rng.uniform(0.6, 1.3)) ** 2:.2f} -b {b}"
    drawn = f"{laws} -n {rng.choice([100, 200, 400])} --seed {seed}"
    measure.planted(f"generate {drawn} -o graph.edges --truth truth.txt")
    judged = rng.choice([drawn, "graph.edges --model sibm --truth truth.txt"])
    return Case("graphs", judged, drawn, GRAPH_RIVALS, GRAPH_SAMPLERS, GRAPH_ALGORITHMS)


def damaged(lines, rng):
    """An order with a stretch reversed or moved, or sides with a few changed."""
    lines, first = list(lines), rng.randrange(len(lines) - 8)
    end = first + rng.choice([2, 2, 3, 8])
    if "\t" in lines[0]:
        lines[first:end] = [line.split("\t")[0] + "\t+1" for line in lines[first:end]]
    elif rng.random() < 0.7:
        lines[first:end] = reversed(lines[first:end])
    else:
        lines = lines[:first] + lines[end:] + lines[first:end]
    return lines


def answers(case, rng):
    """Options that give an answer: two algorithms, the default, and two files from outside."""
    yield ""
    for algorithm in rng.sample(case.algorithms, 2):
        yield f"--algo {algorithm}"
    with open("truth.txt") as truth:
        sources = [truth.read(), measure.planted(f"solve {case.judged} --threads 1").out]
    for source in sources:
        with open("answer.txt", "w") as answer:
            answer.write("\n".join(damaged(source.splitlines(), rng)) + "\n")
        yield "--answer answer.txt"


def fewest(case, algorithms):
    solved = [report(f"solve {case.told} --algo {algorithm}") for algorithm in algorithms]
    # A set of edges can miss few by keeping too many, so it answers for its spurious ones too.
    return min(max(result["missed"], result["spurious"]) for result in solved if result)


def judge(case, rng, counts):
    best = None
    for options in answers(case, rng):
        diagnosis = report(f"explain {case.judged} {options}")
        if not diagnosis or diagnosis["verdict"] == "exact":
            continue
        counts["failed"] += 1
        counts[diagnosis["verdict"]] += 1
        if diagnosis["verdict"] != "information-limit":
            continue
        # A fit may choose another k, so the answer is counted again under the true model.
        with open("found.txt", "w") as found:
            found.write(measure.planted(f"solve {case.judged} {options} --threads 1").out)
        missed = report(f"solve {case.told} --answer found.txt")["missed"]
        best = best or (fewest(case, case.rivals), fewest(case, case.samplers))
        tied = diagnosis["score"] == diagnosis["truth_score"]
        counts["beaten"] += best[0] < missed / 2
        counts["of those, ties"] += best[0] < missed / 2 and tied
        counts["beaten by a sample"] += best[1] < missed / 2 <= best[0]
        if min(best) < missed / 2 and os.environ.get("VERDICT_VERBOSE"):
            print(f"missed {missed}, others {best}, tied {tied}: {case.judged} {options} [{case.told}]")


def verdicts():
    totals = collections.defaultdict(collections.Counter)
    for seed in itertools.count(FIRST_SEED):
        case = cases(seed)
        judge(case, random.Random(-seed), totals[case.kind])
        if sum(counts["failed"] for counts in totals.values()) >= FAILURES:
            break
    columns = ["failed", "search-failure", "wrong-score", "information-limit", "beaten",
               "of those, ties", "beaten by a sample"]
    measure.header("Answers on", *columns)
    for kind, counts in [*sorted(totals.items()), ("all", sum(totals.values(), collections.Counter()))]:
        measure.row(kind, *(counts[column] for column in columns))
