"""The Python peers. Each prints one number, measured without its own start-up."""
import math
import sys
import time


def glauber(path, beta):
    """Single-site updates a second, on the sparse part of the model only."""
    import graph_tool
    import graph_tool.dynamics
    import numpy

    graph_tool.openmp_set_num_threads(1)
    graph = graph_tool.Graph(directed=False)
    graph.add_edge_list(numpy.loadtxt(path, dtype=int, usecols=(0, 1)) - 1)
    state = graph_tool.dynamics.IsingGlauberState(graph, beta=float(beta))
    updates = 500 * graph.num_vertices()
    began = time.perf_counter()
    state.iterate_async(niter=updates)
    return updates / (time.perf_counter() - began)


def read_communities(path, truth):
    import numpy

    return (numpy.loadtxt(path, dtype=int, usecols=(0, 1)) - 1,
            numpy.loadtxt(truth, dtype=int, usecols=1) - 1)


def share_right(found, truth):
    import numpy
    from scipy.optimize import linear_sum_assignment

    table = numpy.zeros((truth.max() + 1, found.max() + 1))
    numpy.add.at(table, (truth, found), 1)
    return table[linear_sum_assignment(-table)].sum() / len(truth)


def description_length(path, truth):
    """The seconds of graph-tool's call at its defaults, and the share that it gets right."""
    import graph_tool
    import graph_tool.inference

    edges, truth = read_communities(path, truth)
    graph = graph_tool.Graph(directed=False)
    graph.add_vertex(len(truth))
    graph.add_edge_list(edges)
    graph_tool.seed_rng(1)
    began = time.perf_counter()
    state = graph_tool.inference.minimize_blockmodel_dl(graph)
    return f"{time.perf_counter() - began} {share_right(state.get_blocks().a, truth)}"


def told_beliefs(path, truth, a, b):
    """The share right by belief propagation that is told a and b, and starts near the truth."""
    import numpy

    edges, truth = read_communities(path, truth)
    slope = (float(a) - float(b)) / (float(a) + float(b))
    source, target = numpy.r_[edges, edges[:, ::-1]].T
    fields = 0.3 * (2 * truth - 1)[source]
    for _ in range(100):
        pulls = numpy.arctanh(slope * numpy.tanh(fields))
        totals = numpy.bincount(target, pulls, len(truth))
        for _ in range(4):  # the missing edges keep the sides equal
            totals -= numpy.tanh(totals).sum() / (1 - numpy.tanh(totals) ** 2).sum()
        fields = totals[source] - numpy.roll(pulls, len(edges))
    return share_right((totals > 0).astype(int), truth)


def block_model(n):
    import igraph

    n = int(n)
    p, q = (rate * math.log(n) / n for rate in (16, 4))
    began = time.perf_counter()
    igraph.Graph.SBM(n, [[p, q], [q, p]], [n // 2, n // 2])
    return time.perf_counter() - began


def heatmaps(matrix_path, order_path, output):
    import matplotlib

    matplotlib.use("Agg")
    import matplotlib.pyplot
    import numpy

    began = time.perf_counter()
    matrix = numpy.load(matrix_path)
    order = numpy.loadtxt(order_path, dtype=int) - 1
    figure, panels = matplotlib.pyplot.subplots(1, 2, figsize=(16, 8), dpi=100)
    for panel, title, cells in zip(panels, ("observed", "reordered"),
                                   (matrix, matrix[numpy.ix_(order, order)])):
        image = panel.imshow(cells, interpolation="nearest")
        panel.set_title(title)
    figure.colorbar(image, ax=panels)
    figure.savefig(output)
    return time.perf_counter() - began


print(globals()[sys.argv[1]](*sys.argv[2:]))
