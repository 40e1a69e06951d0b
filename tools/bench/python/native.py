"""Native XLA:CPU as a contender: native.py <threads>. It answers each line of JSON with one. Needs jax."""

import json
import os
import sys
import time

# XLA sizes its thread pools by the cores that the process may use. Only Linux can narrow those.
if hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-int(sys.argv[1]) :])
os.environ["JAX_PLATFORMS"] = "cpu"

import jax  # noqa: E402
import numpy as np  # noqa: E402
import programs  # noqa: E402, F401
import race  # noqa: E402, F401
import shapes  # noqa: E402, F401
from inputs import materialize  # noqa: E402
from registry import CASES, GENERATED  # noqa: E402


def load(name):
    function, leaves = CASES[name].flat()
    arrays = [jax.device_put(leaf.array()) if getattr(leaf, "weight", False) else materialize(leaf) for leaf in leaves]
    compiled = function.lower(*arrays).compile()
    spec = json.loads((GENERATED / f"{name}.json").read_text())
    return lambda: [np.asarray(output) for output in compiled(*arrays)], spec


def turn(run, spec, turn_ms):
    best, end = float("inf"), time.perf_counter() + turn_ms / 1000
    while best == float("inf") or time.perf_counter() < end:
        start = time.perf_counter()
        outputs = run()
        best = min(best, time.perf_counter() - start)
    for i, (got, want) in enumerate(zip(outputs, spec["outputs"], strict=True)):
        rtol, atol = (spec["rtol"], spec["atol"]) if want["dtype"] in ("f32", "f64") else (0, 0)
        if not np.allclose(got.ravel()[:: want["stride"]], np.array(want["samples"], got.dtype), rtol, atol):
            return {"error": f"output {i} differs from the recorded one"}
    return {"value": best * 1000}


for line in sys.stdin:
    request = json.loads(line)
    if request["method"] == "load":
        loaded = load(request["argument"])
    reply = turn(*loaded, request["argument"]) if request["method"] == "turn" else {"value": jax.__version__}
    print(json.dumps(reply), flush=True)
