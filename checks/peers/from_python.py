"""Times a pairing from Python: each line of input gets the microseconds of one short round."""

import itertools
import sys
import time

import pairkit

ROUND_SECONDS = 0.004

curve = pairkit.curve("bls12-381")
inputs = itertools.cycle([(curve.G1.random(), curve.G2.random()) for _ in range(100)])
for _ in sys.stdin:
    start, calls = time.perf_counter(), 0
    while time.perf_counter() - start < ROUND_SECONDS:
        curve.pair(*next(inputs))
        calls += 1
    print((time.perf_counter() - start) * 1e6 / calls, flush=True)
