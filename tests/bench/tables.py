"""Tables, pictures and cooler's files, beside R's seriation and cooler."""
import csv
import json
import math
import random

from measure import HERE, PYTHON, has, header, planted, row, solved, timed

EXAMPLES = f"{HERE}/../../docs/examples"

IN_R = """library(seriation); x <- as.matrix(read.csv("%s", row.names = 1, check.names = FALSE))
set.seed(1); x <- x[sample(nrow(x)), sample(ncol(x))]
rows <- get_order(seriate(dist(x, "%s"), "OLO_ward"))
columns <- get_order(seriate(dist(t(x), "%s"), "OLO_ward"))
cat(abs(cor(as.numeric(sub("r", "", rownames(x)[rows])), seq_along(rows), method = "spearman")))"""

MAKE_COOLER = """import cooler, numpy, pandas
n = %d; i, j = numpy.triu_indices(n); count = numpy.random.default_rng(1).poisson(2000 / (j - i + 1))
bins = cooler.binnify(pandas.Series({"chr1": n * 1000}), 1000)
cooler.create_cooler("map.cool", bins, pandas.DataFrame(dict(bin1_id=i, bin2_id=j, count=count))[count > 0])"""


def write_gradient(path, rows, columns):
    """Each feature peaks at its own place along the rows, in Gaussian noise."""
    rng = random.Random(1)
    peaks = [rng.random() for _ in range(columns)]
    with open(path, "w", newline="") as file:
        out = csv.writer(file)
        out.writerow([""] + [f"c{j}" for j in range(columns)])
        for i in range(rows):
            out.writerow([f"r{i}"] + [f"{math.exp(-((i / rows - peak) / 0.11) ** 2) + rng.gauss(0, 0.1):.3f}"
                                      for peak in peaks])


def gradient(rows, metric=None):
    write_gradient(f"{rows}.csv", rows, 200)
    return f"Gradient, {rows:,} x 200", f"{rows}.csv", metric


def compare(cases):
    """Each case is a name, a file, and the metric for R or None."""
    header("Table", "Rank correlation", "Process, s", "Memory, MB", "R: rank correlation", "R: process, s")
    for name, path, metric in cases:
        ours = solved(f"{path} --shuffle")
        theirs = ["", ""]
        if metric and has("r-cran-seriation"):
            timing = timed(["Rscript", "-e", (IN_R % (path, metric, metric)).replace("\n", "; ")], 1)
            theirs = [f"{float(timing.out):.4f}", timing.seconds]
        row(name, f"{ours['rank_correlation']:.4f}", ours["wall"], ours["megabytes"], *theirs)


def tables():
    compare([("Münsingen, 59 x 70", f"{EXAMPLES}/munsingen.csv", "binary"),
             ("camera.png, 256 x 256", f"{EXAMPLES}/camera.png", None),
             gradient(500, "euclidean"), gradient(2000, "euclidean"), gradient(5000)])


def long_table():
    compare([gradient(50000)])


def coolers():
    if not has("python3-cooler"):
        return
    header("Reading a cooler", "Pixels", "Process, s", "Memory, MB", "`Cooler.matrix`: call, s", "Its process, s")
    for n in (1200, 4500):
        timed([PYTHON, "-c", MAKE_COOLER % n], 1)
        ours = planted("theory map.cool --model poisson --mu 6 -k 3 --shape line", 3)
        theirs = timed([PYTHON, "-c", "import cooler, json, time; c = cooler.Cooler('map.cool'); t = time.time(); "
                        "c.matrix(balance=False)[:]; print(json.dumps([int(c.info['nnz']), time.time() - t]))"], 3)
        pixels, call = json.loads(theirs.out)
        row(f"{n:,} bins", f"{pixels:,}", ours.seconds, ours.megabytes, call, theirs.seconds)
