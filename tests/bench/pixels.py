"""The cost of one step on a terminal of 1900x1000 pixels, under each graphics protocol."""
import fcntl
import glob
import os
import pty
import select
import struct
import termios

import measure

STEPS = 10
INSTANCES = ("gaussian -n 1000 -k 4 --snr 1 --algo grow --step 500",
             "sibm -n 1000 -m 3 --algo gibbs --step 5000")


def processor_milliseconds(pid):
    return sum(int(open(path).read().split()[0])
               for path in glob.glob(f"/proc/{pid}/task/*/schedstat")) / 1e6


def drain(terminal, quiet_seconds):
    """Waits for output, and returns how many bytes come before it falls quiet."""
    size = 0
    while select.select([terminal], [], [], quiet_seconds if size else 30)[0]:
        size += len(os.read(terminal, 1 << 20))
    return size


def step(program, words):
    """Processor milliseconds and kilobytes, for each press of Right."""
    pid, terminal = pty.fork()
    if pid == 0:
        fcntl.ioctl(1, termios.TIOCSWINSZ, struct.pack("4H", 50, 190, 1900, 1000))
        os.execve(program, [program, "view", *words.split()],
                  dict(os.environ, TERM="xterm-256color", LANG="C.UTF-8"))
    drain(terminal, 0.7)
    before = processor_milliseconds(pid)
    size = 0
    for _ in range(STEPS):
        os.write(terminal, b"\x1bOC")
        size += drain(terminal, 0.08)
    used = processor_milliseconds(pid) - before
    os.close(terminal)
    os.waitpid(pid, 0)
    return used / STEPS, size / STEPS / 1000


def pixels():
    measure.header("Instance", "View", "Sixel, ms", "Sixel, kB", "kitty, ms", "kitty, kB")
    for instance in INSTANCES:
        for view in ("matrix", "graph", "algorithm"):
            costs = [step(f"{measure.BUILD}/planted",
                          f"--model {instance} --view {view} --graphics {protocol}")
                     for protocol in ("sixel", "kitty")]
            measure.row(f"`{instance.split(' --algo')[0]}`", view, *costs[0], *costs[1])
