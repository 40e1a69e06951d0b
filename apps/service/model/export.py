"""Exports a Monte Carlo pricer: a loop, random numbers and a gradient in one JAX function."""

import json
from pathlib import Path

import hloom
import jax
import jax.numpy as jnp
import numpy as np

HERE = Path(__file__).parent
PATHS, DATES = 32768, 52


def price(spot, strike, volatility, rate, years, key):
    """An Asian call, which pays the mean price over DATES less the strike, and its derivatives."""

    def payoffs(spot, volatility):
        dt = years / DATES

        def advance(carry, key):
            level, total = carry
            level *= jnp.exp((rate - volatility**2 / 2) * dt + volatility * jnp.sqrt(dt) * jax.random.normal(key, (PATHS,)))
            return (level, total + level), None

        (_, total), _ = jax.lax.scan(advance, (jnp.full(PATHS, spot), jnp.zeros(PATHS)), jax.random.split(key, DATES))
        paid = jnp.exp(-rate * years) * jnp.maximum(total / DATES - strike, 0)
        return paid.mean(), paid

    (delta, vega), paid = jax.jacfwd(payoffs, argnums=(0, 1), has_aux=True)(spot, volatility)
    return {"price": paid.mean(), "standardError": paid.std() / PATHS**0.5, "delta": delta, "vega": vega}


def arguments(seed, **numbers):
    return {name: np.float32(value) for name, value in numbers.items()} | {"key": jax.random.key(seed)}


if __name__ == "__main__":
    requests = [
        {"spot": 100, "strike": 90 + 5 * seed, "volatility": 0.2, "rate": 0.03, "years": 1, "seed": seed}
        for seed in range(6)
    ]
    hloom.export(HERE / "exported", price, args=arguments(**requests[0]))

    answer = lambda request: jax.tree.map(float, jax.jit(price)(**arguments(**request)))
    cases = [{"request": request, "answer": answer(request)} for request in requests]
    (HERE.parent / "test/expected.json").write_text(json.dumps(cases, indent=2) + "\n")
