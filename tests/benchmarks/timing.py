"""Timing two jobs side by side, and printing them as a row of a table."""

import gc
import platform
import time

ROUNDS = 5


def timed(job):
    """Seconds for each unit of work. A job that returns an int has done that many units."""
    gc.collect()
    units, start = 0, time.perf_counter()
    while (took := time.perf_counter() - start) < 0.05 or not units:
        done = job()
        units += done if type(done) is int else 1
    return took / units


def clock(seconds):
    return f"{seconds * 1e6:.1f} µs" if seconds < 1e-3 else f"{seconds * 1e3:,.1f} ms"


def race(job, peer, ours, theirs, measure=timed):
    """The two sides take turns, and each keeps its best round."""
    rounds = [(measure(ours), measure(theirs)) for _ in range(ROUNDS)]
    mine, other = map(min, zip(*rounds, strict=True))
    print(f"| {job} | {clock(mine)} | {peer} | {clock(other)} | {other / mine:.1f}x |", flush=True)


def each(job, pairs):
    return lambda: len([job(*pair) for pair in pairs])


def print_heading():
    print(f"Python {platform.python_version()} on {platform.machine()}\n")
    print("| Job | hexjourney | Beside | Its time | Ratio |\n|---|---|---|---|---|")
