"""The table of cases, which race.py, programs.py, shapes.py and training.py fill."""

from dataclasses import dataclass
from pathlib import Path
from typing import Callable

import jax
from inputs import Maker

GENERATED = Path(__file__).resolve().parents[1] / "generated"
CASES = {}


@dataclass
class Case:
    section: str
    build: Callable
    about: str
    rtol: float = 1e-4
    atol: float = 1e-5
    # The work, where the program as written overstates it.
    flops: int | None = None
    saved_model: bool = False
    x64: bool = False

    def flat(self):
        """The jitted function of flat arguments, and those arguments."""
        jax.config.update("jax_enable_x64", self.x64)
        function, arguments = self.build(Maker())
        leaves, tree = jax.tree.flatten(arguments)

        def main(*flat):
            return jax.tree.leaves(function(*jax.tree.unflatten(tree, flat)))

        return jax.jit(main, keep_unused=True), leaves


def section(name):
    """A decorator for functions from a `Maker` to a JAX function and its arguments."""

    def workload(about, **options):
        def register(build):
            CASES[build.__name__.replace("_", "-")] = Case(name, build, about, **options)

        return register

    return workload
