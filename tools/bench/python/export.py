"""Writes each case to ../generated: its HLO, the formulas of its inputs, and a digest of what XLA:CPU returns.

Usage: export.py [name ...]. Needs jax, flax and optax.
"""

import json
import sys

import jax
import numpy as np
import programs  # noqa: F401
import race  # noqa: F401
import shapes  # noqa: F401
import training  # noqa: F401
from inputs import DTYPES, Fill, materialize
from registry import CASES, GENERATED

SAMPLES_PER_CASE = 400


def describe(array):
    return {"dtype": DTYPES[array.dtype.name], "shape": list(array.shape)}


def describe_input(value, array):
    if not isinstance(value, Fill):
        return {**describe(array), "values": array.ravel().tolist()}
    flags = {flag: True for flag in ("weight", "table") if getattr(value, flag)}
    return {**describe(array), "fill": [value.seed, value.low, value.high], **flags}


def describe_output(array, count):
    # An odd stride does not keep to one column of a matrix whose width is even.
    stride = array.size // count | 1
    samples = [json.loads(str(value)) for value in array.ravel()[::stride]]
    return {**describe(array), "meanAbs": np.abs(array.astype(np.float64)).mean(), "stride": stride, "samples": samples}


def write(name):
    case = CASES[name]
    function, leaves = case.flat()
    arrays = [materialize(leaf) for leaf in leaves]
    outputs = [np.asarray(output) for output in function(*arrays)]
    spec = {"section": case.section, "about": case.about, "rtol": case.rtol, "atol": case.atol}
    if case.flops is not None:
        spec["flops"] = case.flops
    if case.saved_model:
        spec["savedModel"] = True
    else:
        (GENERATED / f"{name}.hlo").write_text(function.lower(*arrays).as_text("hlo"))
    spec["inputs"] = [describe_input(leaf, array) for leaf, array in zip(leaves, arrays)]
    spec["outputs"] = [describe_output(output, max(8, SAMPLES_PER_CASE // len(outputs))) for output in outputs]
    (GENERATED / f"{name}.json").write_text(json.dumps(spec, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    # Otherwise the programs would name this machine's files.
    jax.config.update("jax_traceback_in_locations_limit", 0)
    for name in sys.argv[1:] or CASES:
        write(name)
        print(name)
