"""The tables on communities: `belief` beside its peers, and Gibbs chains of the default length."""
import math
import statistics

from measure import has, header, peer, planted, row, solved


def rates(n, groups, degree, signal):
    """a and b for a mean degree, at a multiple of the detectability threshold."""
    correlation = math.sqrt(signal / degree)
    return (degree * (1 + (groups - 1) * correlation) / math.log(n),
            degree * (1 - correlation) / math.log(n))


def draw(n, groups, degree, signal, seed):
    a, b = rates(n, groups, degree, signal)
    planted(f"generate --model sibm -n {n} -a {a} -b {b} --communities {groups} --seed {seed} "
            "-o graph.edges --truth truth.tsv")
    return "graph.edges --model sibm --truth truth.tsv"


def percent_right(run):
    return 100 * (1 - run["missed_fraction"])


def near_the_threshold():
    header("Times the threshold", "`belief`, % right", "Told the parameters", "`anneal`")
    for signal in (1.2, 1.5, 2.0):
        runs = []
        for seed in range(1, 6):
            instance = draw(10000, 2, 8, signal, seed)
            told = has("python3-graph-tool") and peer(
                "told_beliefs", "graph.edges", "truth.tsv", *rates(10000, 2, 8, signal)).out
            runs.append((percent_right(solved(instance)), 100 * float(told or "nan"),
                         percent_right(solved(f"{instance} --algo anneal"))))
        row(signal, *map(statistics.mean, zip(*runs)))


def beside_graph_tool():
    header("Groups", "Mean degree", "Times the threshold", "planted, s", "% right", "graph-tool, s",
           "% right", "Ratio")
    for groups, degree, signal in ((2, 8, 1.5), (4, 16, 4.0)):
        run = solved(f"{draw(10000, groups, degree, signal, 1)} --communities auto", 3)
        theirs = ["skipped"] * 3
        if has("python3-graph-tool"):
            seconds, right = map(float, peer("description_length", "graph.edges", "truth.tsv").out.split())
            theirs = [seconds, 100 * right, seconds / run["wall"]]
        row(groups, degree, signal, run["wall"], percent_right(run), *theirs)


def counting_groups():
    header("Groups", *range(1, 9))
    row("Found, of 10", *(sum(
        solved(f"{draw(2000, groups, 12, 2 * (groups > 1), seed)} --communities auto")["communities"]
        == groups for seed in range(1, 11)) for groups in range(1, 9)))


def large_graphs():
    header("n", "Groups", "Asked for", "Seconds", "MB", "% right")
    for n, groups, asked in ((100000, 2, 2), (100000, 4, "auto")):
        run = solved(f"{draw(n, groups, 8, 2, 1)} --communities {asked}")
        row(f"{n:,}", groups, asked, run["wall"], run["megabytes"], percent_right(run))


def communities():
    for table in (near_the_threshold, beside_graph_tool, counting_groups, large_graphs):
        table()
        print()


def short_chains():
    header("beta", "Millions a second, 40 sweeps")
    for beta in (0.03, 0.05, 0.1):
        runs = [solved(f"--model sibm -n 12000 --beta {beta} --seed {seed} --threads 1")
                for seed in range(1, 16)]
        row(beta, statistics.median(run["moves"] / run["seconds"] / 1e6 for run in runs))
