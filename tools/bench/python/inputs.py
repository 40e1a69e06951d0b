"""Inputs that a formula gives, so that they take no room on disk. src/cases.ts has the same formula."""

import itertools
from dataclasses import dataclass

import ml_dtypes
import numpy as np

DTYPES = {"float32": "f32", "float64": "f64", "bfloat16": "bf16", "int32": "s32", "uint32": "u32", "int8": "s8", "uint8": "u8"}


@dataclass
class Fill:
    """Uniform in [low, high). A weight is bound before the runs. Of a table, a run reads only a few rows."""

    shape: tuple
    seed: int
    low: float
    high: float
    dtype: str = "float32"
    weight: bool = False
    table: bool = False

    def array(self):
        x = np.arange(int(np.prod(self.shape)), dtype=np.uint32) + np.uint32(self.seed * 0x9E3779B9 % 2**32)
        x = (x ^ (x >> 16)) * np.uint32(0x7FEB352D)
        x = (x ^ (x >> 15)) * np.uint32(0x846CA68B)
        values = self.low + (self.high - self.low) * (((x ^ (x >> 16)) >> 8) / 2**24)
        if self.dtype == "bfloat16":
            high_bits = values.astype(np.float32).view(np.uint32) >> 16
            return high_bits.astype(np.uint16).view(ml_dtypes.bfloat16).reshape(self.shape)
        return (values if self.dtype == "float32" else np.floor(values)).astype(self.dtype).reshape(self.shape)


def materialize(value):
    return value.array() if isinstance(value, Fill) else np.asarray(value)


class Maker:
    """Makes inputs, each with its own seed, scaled so that activations stay near 1."""

    def __init__(self):
        self.seeds = itertools.count(1)

    def data(self, shape, low=-1.0, high=1.0, dtype="float32", weight=False):
        return Fill(shape, next(self.seeds), low, high, dtype, weight)

    def weight(self, shape, low=-1.0, high=1.0):
        return self.data(shape, low, high, weight=True)

    def table(self, shape):
        return Fill(shape, next(self.seeds), -1.0, 1.0, weight=True, table=True)

    def indices(self, shape, count):
        return self.data(shape, 0, count, "int32")

    def kernel(self, shape, gain=1.0, weight=True):
        bound = round(float(np.sqrt(3 * gain / np.prod(shape[:-1]))), 5)
        return self.data(shape, -bound, bound, weight=weight)

    def dense(self, inputs, outputs, gain=1.0, weight=True):
        return self.kernel((inputs, outputs), gain, weight), self.data((outputs,), -0.1, 0.1, weight=weight)

    def norm(self, size):
        return self.weight((size,), 0.8, 1.2), self.weight((size,), -0.1, 0.1)

    def conv_bn(self, size, inputs, outputs, gain=2.0):
        """Kernel, then batch norm's scale, offset, mean and variance."""
        kernel = self.kernel((size, size, inputs, outputs), gain)
        return kernel, *self.norm(outputs), self.weight((outputs,), -0.1, 0.1), self.weight((outputs,), 0.8, 1.2)


def keras_cnn_weights(make):
    """In the order of `model.weights`. keras_model.py saves them, and shapes.py uses them in the model's JAX twin."""
    stem, wide = make.conv_bn(3, 3, 16), make.conv_bn(3, 16, 32)
    separable = make.kernel((3, 3, 32, 1), 64), make.kernel((1, 1, 32, 64), 2), make.weight((64,), -0.1, 0.1)
    return [fill.array() for fill in (*stem, *wide, *separable, *make.dense(64, 10))]
