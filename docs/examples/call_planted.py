import json, subprocess


def planted(matrix, *options):
    rows = "\n".join(",".join(map(str, row)) for row in matrix)
    done = subprocess.run(["planted", "solve", "-", "--json", *options],
                          input=rows, stdout=subprocess.PIPE, text=True, check=True)
    return [int(name) - 1 for name in json.loads(done.stdout)["order"]]


heights = [170, 152, 188, 161, 176, 158, 181, 165]
order = planted([[abs(a - b) for b in heights] for a in heights], "--distance")
print([heights[i] for i in order])
