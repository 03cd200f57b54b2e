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
