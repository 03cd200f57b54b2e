"""Running and timing whole processes."""
import collections
import json
import os
import shlex
import shutil
import statistics
import subprocess
import tempfile
import time

BUILD = None
HERE = os.path.dirname(os.path.abspath(__file__))
SKIPPED = set()

# Debian's packages install for this interpreter, which need not be the first on the path.
PYTHON = "/usr/bin/python3"
PEERS = {
    **{f"r-cran-{name}": ["Rscript", "-e", f"library({name})"]
       for name in ("seriation", "qtl", "mlbench", "janeaustenr")},
    "python3-cooler": [PYTHON, "-c", "import cooler"],
    "python3-graph-tool": [PYTHON, "-c", "import graph_tool"],
    "python3-igraph": [PYTHON, "-c", "import igraph"],
    "python3-matplotlib": [PYTHON, "-c", "import matplotlib"],
}

Timing = collections.namedtuple("Timing", "seconds megabytes out")


def once(command):
    # Set on some machines for old BLAS builds; they would only slow the peers.
    environment = {k: v for k, v in os.environ.items() if not k.startswith("OPENBLAS_")}
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        began = time.perf_counter()
        child = subprocess.Popen(command, stdout=out, stderr=err, env=environment)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - began
        child.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        if child.returncode not in (0, 1):
            raise RuntimeError(f"{shlex.join(command)}: {err.read()}")
        return Timing(seconds, usage.ru_maxrss * 1024 / 1e6, out.read())


def timed(command, repeats):
    """The median run. One that takes over ten seconds is not repeated."""
    runs = [once(command)]
    while len(runs) < repeats and runs[0].seconds < 10:
        runs.append(once(command))
    return sorted(runs)[len(runs) // 2]


def planted(words, repeats=1):
    return timed([os.path.join(BUILD, "planted")] + shlex.split(words), repeats)


def solved(words, repeats=1):
    """The JSON of `solve`, with the whole process's time as `wall`."""
    timing = planted(f"solve {words} --json", repeats)
    return dict(json.loads(timing.out), wall=timing.seconds, megabytes=timing.megabytes)


def has(package):
    probe = PEERS[package]
    found = package not in SKIPPED and shutil.which(probe[0]) and not subprocess.run(
        probe, capture_output=True).returncode
    if not found:
        SKIPPED.add(package)
    return bool(found)


def peer(*words, repeats=1):
    script = ["Rscript", f"{HERE}/olo.R"] if words[0] == "olo" else [PYTHON, f"{HERE}/peers.py"]
    return timed(script + [str(word) for word in words], repeats)


def mean(results, key):
    return statistics.mean(result[key] for result in results)


def row(*cells):
    print("| " + " | ".join(f"{c:.3g}" if isinstance(c, float) and c < 1000 else
                            f"{c:,.0f}" if isinstance(c, float) else str(c) for c in cells) + " |",
          flush=True)


def header(*cells):
    row(*cells)
    print("|---" * len(cells) + "|")


def hardware():
    with open("/proc/cpuinfo") as info:
        model = next((line.split(":")[1].strip() for line in info if "model name" in line), "?")
    return f"{planted('--version').out.strip()} on {os.cpu_count()} cores of {model}"
