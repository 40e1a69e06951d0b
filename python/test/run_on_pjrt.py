"""Usage: run_on_pjrt.py PROGRAM X [PORT RANK]. Prints the results for the vector X, alone or in one of two ranks."""

import functools
import json
import sys
from pathlib import Path

import jax
import numpy as np
from jax.extend.backend import get_backend, get_compile_options
from jaxlib import _jax

program, values, *place = sys.argv[1:]
if place:
    address = f"127.0.0.1:{place[0]}"
    # Gloo would listen on the address of the machine's name, and JAX has no setting for that.
    _jax.make_gloo_tcp_collectives = functools.partial(_jax.make_gloo_tcp_collectives, hostname="127.0.0.1")
    jax.distributed.initialize(address, 2, int(place[1]), coordinator_bind_address=address)

devices = jax.devices()
options = get_compile_options(len(devices), 1, device_assignment=np.array([[device.id] for device in devices]))
executable = get_backend().compile_and_load(Path(program).read_text(), devices, options)
x = jax.device_put(np.array(json.loads(values), np.float32), jax.local_devices()[0])
print(json.dumps([np.asarray(result).tolist() for result in executable.execute([x])]), flush=True)
