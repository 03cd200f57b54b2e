import collections, os, sys

k = int(os.environ["PLANTED_K"])
weight = collections.defaultdict(collections.Counter)
for line in open(sys.argv[-1]):
    u, v, w = line.split()
    weight[u][v] = weight[v][u] = float(w)

unplaced = list(weight)
order = [unplaced.pop()]
while unplaced:
    best = max(unplaced, key=lambda v: weight[order[-1]][v])
    unplaced.remove(best)
    order.append(best)
print("\n".join(order))
