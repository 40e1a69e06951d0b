"""Exports JAX functions and their weights to a folder, which hloom's `compile` and command line open."""

import functools
import inspect
import itertools
import json
import os
import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental import checkify

__all__ = ["export"]

_Tree = Any
_Function = Callable[..., Any]

_MANIFEST = "hloom.json"
_INDEX = "model.safetensors.index.json"
_CALLBACK_TARGET = "xla_ffi_python_cpu_callback"
_CALLBACKS = ("debug_callback", "debug_print", "io_callback", "pure_callback")
# A check's message is kept in the name of a result, and hloom reads names of up to 2,000 characters as paths.
_MAX_MESSAGE = 300

_SAFETENSORS_TYPES = {
    "bool": "BOOL",
    **{f"int{bits}": f"I{bits}" for bits in (8, 16, 32, 64)},
    **{f"uint{bits}": f"U{bits}" for bits in (8, 16, 32, 64)},
    **{f"float{bits}": f"F{bits}" for bits in (16, 32, 64)},
    "bfloat16": "BF16",
    "complex64": "C64",
    "float8_e4m3fn": "F8_E4M3",
    "float8_e4m3fnuz": "F8_E4M3FNUZ",
    "float8_e5m2": "F8_E5M2",
    "float8_e5m2fnuz": "F8_E5M2FNUZ",
    "float8_e8m0fnu": "F8_E8M0",
}


def export(
    folder: str | os.PathLike[str],
    functions: _Function | Mapping[str, _Function],
    *,
    weights: _Tree = None,
    args: _Tree = (),
    sample: bool = False,
    shard_bytes: int = 2**27,
) -> None:
    """Writes each function as a program for the CPU, the weights that they share, and a manifest.

    Args:
        folder: Is made if need be. An earlier export in it is replaced, and other files are left.
        functions: One function, or several by name. Each is called as `f(weights, *args)`, or without weights as
            `f(*args)`. An NNX or Equinox module, or a method of one, brings its own weights. A Linen module stands for
            its `apply`.
        weights: Any tree of arrays, or a module.
        args: The other arguments: a tuple, a dict by name, or one array. For several functions, it may be a dict with
            one of those for each. A `jax.ShapeDtypeStruct` may stand for an array, and may have symbolic dimensions.
        sample: Also runs each function on `args`, and keeps them and JAX's answers for `hloom check`.
        shard_bytes: The most in one file of weights, unless a single array is larger.
    """
    named = dict(functions) if isinstance(functions, Mapping) else {"main": functions}
    if not named or not all(re.fullmatch(r"\w[\w-]*", name) for name in named):
        raise ValueError(f"Expected functions with names of letters, digits, _ and -, got {list(named)}.")
    is_per_function = isinstance(functions, Mapping) and isinstance(args, Mapping) and bool(args.keys() & named.keys())
    if is_per_function and args.keys() != named.keys():
        raise ValueError(f"Expected args for each of {list(named)}, got them for {list(args)}.")
    if weights is None:
        owners = [owner for owner in map(_owner, named.values()) if owner is not None]
        if any(owner is not owners[0] for owner in owners):
            raise ValueError(
                "Expected functions that share their weights, got several modules. "
                "Export each to a folder of its own, or export methods of one module that holds them all."
            )
        weights = owners[0] if owners else None

    calls = {name: _bind(f, weights, args[name] if is_per_function else args) for name, f in named.items()}
    root = "weights"
    while any(root in arguments for _, arguments in calls.values()):
        root += "_"
    plain_weights, rebuild_weights = _split(weights)

    # Nothing is written until every function has been traced.
    files: dict[str, bytes | list[np.ndarray]] = {}
    programs: dict[str, dict[str, str]] = {}
    for name, (call, arguments) in calls.items():
        parts = {root: (plain_weights, rebuild_weights)} | {key: _split(value) for key, value in arguments.items()}
        jitted, values = _jit(name, call, parts), [plain for plain, _ in parts.values()]
        entry = programs[name] = {"program": f"{name}.mlirbc"}
        files[entry["program"]] = _lower(jitted, values)
        if sample:
            entry |= {"inputs": f"{name}.inputs.npz", "outputs": f"{name}.outputs.npz"}
            files[entry["inputs"]] = [_to_numpy(leaf) for leaf in jax.tree.leaves(values[1:])]
            files[entry["outputs"]] = [_to_numpy(leaf) for leaf in jax.tree.leaves(jitted(*values))]
    shards = _shards({root: plain_weights}, shard_bytes)
    _write_folder(Path(folder), programs, files, shards)


# Calling a function


def _nnx() -> Any:
    """Flax's NNX, if the user has imported it."""
    return sys.modules.get("flax.nnx")


def _is_nnx(value: object) -> bool:
    return _nnx() is not None and isinstance(value, (_nnx().Module, _nnx().Optimizer, _nnx().Rngs))


def _is_from(package: str, value: object) -> bool:
    return any(f"{base.__module__}.".startswith(f"{package}.") for base in type(value).__mro__)


def _owner(function: _Function) -> Any:
    """The module that holds a function's weights: the function itself, or the one that it is a method of."""
    owner = getattr(function, "__self__", function)
    is_module = _is_nnx(owner) or _is_from("equinox", owner)
    return owner if is_module and jax.tree.leaves(_split(owner)[0]) else None


def _bind(function: Any, weights: _Tree, args: _Tree) -> tuple[_Function, dict[str, _Tree]]:
    """Gives a function of the weights and then of each argument, and those arguments by their names."""
    if _is_from("flax.linen", function):
        function = function.apply
    receiver, owner = getattr(function, "__self__", function), _owner(function)
    is_own = owner is not None and owner is weights
    skipped = int(weights is not None and not is_own)
    if _is_from("flax.linen", receiver) and function.__name__ == "apply" and callable(receiver):
        declared, skipped = receiver.__call__, 0
    else:
        declared = function.__call__ if function is owner and not hasattr(function, "__wrapped__") else function
    if getattr(declared, "__module__", None) == checkify.checkify.__module__:
        # checkify hides the signature of the function that it wraps.
        declared = inspect.getclosurevars(inspect.unwrap(declared)).nonlocals.get("f", declared)
    positional = () if isinstance(args, Mapping) else tuple(args) if type(args) in (tuple, list) else (args,)
    keywords = dict(args) if isinstance(args, Mapping) else {}
    parameters = list(inspect.signature(declared).parameters.values())[skipped:]
    names = [one.name for one in parameters if one.kind in (one.POSITIONAL_ONLY, one.POSITIONAL_OR_KEYWORD)]
    names = [names[i] if i < len(names) else f"arg{i}" for i in range(len(positional))]

    def call(rebuilt: _Tree, *values: _Tree) -> _Tree:
        if is_own:
            target = rebuilt if function is owner else functools.partial(function.__func__, rebuilt)
        else:
            target = function if weights is None else functools.partial(function, rebuilt)
        return target(*values[: len(positional)], **dict(zip(keywords, values[len(positional) :], strict=True)))

    return call, dict(zip(names, positional, strict=True)) | keywords


def _split(tree: _Tree, keeps_numbers: bool = False) -> tuple[_Tree, Callable[[_Tree], _Tree]]:
    """Gives the arrays of any tree in plain dicts and lists, and the function that puts such arrays back."""
    if _is_nnx(tree):
        graph, state = _nnx().split(tree)
        plain, rebuild = _split(state)
        return plain, lambda arrays: _nnx().merge(graph, rebuild(arrays))
    if isinstance(tree, checkify.Error):
        return _checks(tree), lambda _: tree
    structure: Any
    children, structure = jax.tree.flatten_with_path(tree, is_leaf=lambda node: node is not tree)
    if children and children[0][0] == ():
        is_array = isinstance(tree, (jax.Array, jax.ShapeDtypeStruct, np.ndarray, np.generic))
        is_traced = is_array or (isinstance(tree, (bool, int, float, complex)) and not keeps_numbers)
        return (tree, lambda array: array) if is_traced else (None, lambda _: tree)

    # As under Equinox's own filter_jit, a Python number in one of its modules is a setting.
    parts = [_split(child, keeps_numbers or _is_from("equinox", tree)) for _, child in children]
    if _nnx() is not None and isinstance(tree, _nnx().Variable) and len(parts) == 1:
        return parts[0][0], lambda value: structure.unflatten([parts[0][1](value)])
    keys = [jax.tree_util.keystr(path, simple=True) for path, _ in children]
    is_list = keys == [str(i) for i in range(len(keys))]

    def rebuild_all(arrays: _Tree) -> _Tree:
        return structure.unflatten([back(arrays[i if is_list else keys[i]]) for i, (_, back) in enumerate(parts)])

    plains = [plain for plain, _ in parts]
    return plains if is_list else dict(zip(keys, plains, strict=True)), rebuild_all


def _jit(name: str, call: _Function, parts: Mapping[str, tuple[_Tree, Callable[[_Tree], _Tree]]]) -> Any:
    """`call` on plain trees. JAX names a program's inputs after the signature, and the paths in those trees."""

    def run(*values: _Tree) -> _Tree:
        return _split(call(*(rebuild(value) for (_, rebuild), value in zip(parts.values(), values, strict=True))))[0]

    run.__name__ = run.__qualname__ = name
    signature = inspect.Signature([inspect.Parameter(key, inspect.Parameter.POSITIONAL_ONLY) for key in parts])
    run.__dict__["__signature__"] = signature
    return jax.jit(run, keep_unused=True)


# Checks and callbacks


class _Field:
    """Stands for an array in a message, and leaves a mark where Python would have put its value."""

    def __init__(self, position: int) -> None:
        self.position = position

    def __format__(self, spec: str) -> str:
        return f"\0{self.position}{spec and ':'}{spec}\1"

    def __repr__(self) -> str:
        return format(self)

    def __getitem__(self, _: object) -> "_Field":
        return self


def _template(marked: str) -> str:
    """The format string, with fields by position, that a message with the marks of `_Field`s came from."""
    return marked.replace("{", "{{").replace("}", "}}").replace("\0", "{").replace("\1", "}")


def _checks(error: checkify.Error) -> dict[str, list[Any]]:
    """By its message, whether each check was the first to fail, and then the values that the message shows."""
    (failed, codes, payloads), exceptions = error.tree_flatten()  # type: ignore[no-untyped-call]
    last = np.iinfo(np.int32).max
    first = jnp.array([jnp.where(failed[kind], codes[kind], last) for kind in failed], np.int32).min(0, initial=last)
    checks: dict[str, list[Any]] = {}
    for (code, exception), kind in itertools.product(exceptions.items(), failed):
        values = jax.tree.leaves(payloads[kind])
        if exception.node_data()[0] is not kind.error_type or exception.num_leaves != len(values):
            continue
        fields: list[Any] = [_Field(i) for i in range(len(values))]
        if kind.error_type.__name__ == "OOBError":
            values, fields = [values[0][..., i] for i in range(3)], [[_Field(i) for i in range(3)]]
        message = _template(str(exception.unflatten(fields)).strip()[:_MAX_MESSAGE])
        key = f"checkify {len(checks)}: {message}" if values else f"checkify: {message}"
        checks[key] = [checks.get(key, [False])[0] | ((first == code) & (codes[kind] == code)), *values]
    return checks


def _notes(params: Mapping[str, Any], operand_count: int) -> dict[str, Any]:
    """What hloom needs to stand in for a callback: the text of a print, the messages of an error_if, or a name."""
    if "fmt" in params:
        leaves: list[Any] = [_Field(i) for i in range(operand_count)]
        for position, value in params["static_args"]:
            leaves.insert(position, value)
        args, kwargs = params["in_tree"].unflatten(leaves)
        text = params["fmt"]
        marked = text.format(*args, **kwargs) if params["has_placeholders"] else " ".join(map(str, [text, *args]))
        return {"format": _template(marked)}
    function = getattr(params["callback"], "callback_func", params["callback"])
    captured = inspect.getclosurevars(function).nonlocals if inspect.isfunction(function) else {}
    package = (getattr(function, "__module__", None) or "").partition(".")[0]
    if package == "equinox" and function.__name__ == "raises":
        return {"errors": list(captured["msgs"])}
    if package == "jax":
        function = captured.get("callback", function)
    name = getattr(getattr(function, "func", function), "__name__", "")
    return {"name": name} if name.isidentifier() else {}


def _equations(node: Any, seen: set[int]) -> Iterator[Any]:
    """Those of a jaxpr, at any depth."""
    if isinstance(node, (tuple, list)):
        for item in node:
            yield from _equations(item, seen)
    elif hasattr(node, "eqns") and id(node) not in seen:
        seen.add(id(node))
        for equation in node.eqns:
            yield equation
            yield from _equations(list(equation.params.values()), seen)


def _lower(jitted: Any, values: Sequence[_Tree]) -> bytes:
    """StableHLO bytecode. jax.export refuses callbacks, so they are lowered to calls that hold no Python object."""
    numbers = itertools.count()

    def lower_callback(has_side_effect: bool, context: Any, *operands: Any, **params: Any) -> Any:
        # hloom keeps all side effects in the order of the program, and needs no token for that.
        context.set_tokens_out(context.tokens_in)
        notes = json.dumps(_notes(params, len(operands))).encode().hex()
        rule = jax.ffi.ffi_lowering(_CALLBACK_TARGET, has_side_effect=has_side_effect)
        return rule(context, *operands, index=np.uint64(next(numbers)), hloom=notes)

    equations = list(_equations(jitted.trace(*values).jaxpr, set()))
    callbacks = {one.primitive for one in equations if one.primitive.name in _CALLBACKS}
    targets = {_CALLBACK_TARGET, *(one.params["target_name"] for one in equations if one.primitive.name == "ffi_call")}
    exporter = jax.export.export(
        jitted,
        platforms=["cpu"],
        disabled_checks=[jax.export.DisabledSafetyCheck.custom_call(target) for target in targets],
        _override_lowering_rules=tuple(
            (one, functools.partial(lower_callback, one.name != "pure_callback")) for one in callbacks
        ),
    )
    # What this matches is cut from each source file's path, which leaves its name, or its place among the packages.
    option = "jax_hlo_source_file_canonicalization_regex"
    before = getattr(jax.config, option)
    jax.config.update(option, r"^.*[/\\](?=(site|dist)-packages[/\\])|^(?!.*(site|dist)-packages[/\\]).*[/\\]")  # type: ignore[no-untyped-call]
    try:
        return exporter(*values).mlir_module_serialized
    finally:
        jax.config.update(option, before)  # type: ignore[no-untyped-call]


# Files


def _to_numpy(leaf: Any) -> np.ndarray:
    """An array as the program takes it: a key as its words, and 64 bits as 32 unless JAX is set to keep them."""
    if isinstance(leaf, jax.ShapeDtypeStruct):
        raise ValueError(f"Expected values for the weights, and with sample=True for the arguments, got {leaf}.")
    if isinstance(leaf, jax.Array) and jnp.issubdtype(leaf.dtype, jax.dtypes.prng_key):
        leaf = jax.random.key_data(leaf)
    array = np.asarray(leaf)
    return array.astype(jax.dtypes.canonicalize_dtype(array.dtype), copy=False)


def _storable(name: str, array: np.ndarray) -> np.ndarray:
    """A type that safetensors lacks is widened, and hloom narrows it again with no loss."""
    if array.dtype.name in _SAFETENSORS_TYPES:
        return array
    if array.dtype.itemsize > 1:
        raise ValueError(f"The weight {name} is {array.dtype}, which safetensors cannot hold.")
    if jnp.issubdtype(array.dtype, np.integer):
        return array.astype(np.int8)
    return array.astype(jnp.bfloat16 if array.dtype.name.startswith("float8") else jnp.float8_e4m3fn)


def _shards(tree: _Tree, most_bytes: int) -> dict[str, dict[str, np.ndarray]]:
    """By the name of each file, its arrays by their paths."""
    shards: list[dict[str, np.ndarray]] = []
    names: set[str] = set()
    room = 0
    for path, leaf in jax.tree.leaves_with_path(tree):
        name = jax.tree_util.keystr(path, simple=True, separator=".")
        if name in names:
            raise ValueError(f"Two weights have the path {name}. Rename a key that has a dot in it.")
        names.add(name)
        array = _storable(name, _to_numpy(leaf))
        if not shards or array.nbytes > room:
            shards.append({})
            room = most_bytes
        shards[-1][name] = array
        room -= array.nbytes
    return {f"model-{i + 1:05}-of-{len(shards):05}.safetensors": shard for i, shard in enumerate(shards)}


def _write_safetensors(path: Path, arrays: Mapping[str, np.ndarray]) -> None:
    # The widest come first, so that each array is aligned.
    ordered = sorted(arrays.items(), key=lambda item: -item[1].dtype.itemsize)
    header, end = {}, 0
    for name, array in ordered:
        start, end = end, end + array.nbytes
        dtype = _SAFETENSORS_TYPES[array.dtype.name]
        header[name] = {"dtype": dtype, "shape": array.shape, "data_offsets": [start, end]}
    text = json.dumps(header, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 8)
    with path.open("wb") as file:
        file.write(len(text).to_bytes(8, "little") + text)
        for _, array in ordered:
            file.write(array.tobytes())


def _earlier_files(folder: Path) -> set[str]:
    """The files that an earlier export lists as its own."""
    try:
        manifest = json.loads((folder / _MANIFEST).read_bytes())
        names = {name for entry in manifest["programs"].values() for name in entry.values()}
        if "weights" in manifest:
            names |= {_INDEX, *json.loads((folder / _INDEX).read_bytes())["weight_map"].values()}
        return names
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return set()


def _has_foreign_index(folder: Path) -> bool:
    """Whether a checkpoint, such as one of Hugging Face's, has its index under the name that ours takes."""
    try:
        names = json.loads((folder / _INDEX).read_bytes())["weight_map"]
        return not all(re.match(r"weights_*(\.|$)", name) for name in names)
    except (OSError, ValueError, LookupError, TypeError):
        return False


def _write_folder(
    folder: Path,
    programs: Mapping[str, Mapping[str, str]],
    files: Mapping[str, bytes | list[np.ndarray]],
    shards: Mapping[str, Mapping[str, np.ndarray]],
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    earlier = _earlier_files(folder)
    if (shards or _INDEX in earlier) and _has_foreign_index(folder):
        raise FileExistsError(f"{folder / _INDEX} is of another checkpoint, which would be lost. Use another folder.")
    # The manifest goes first and comes last, so that an export that is cut short is not taken for a whole one.
    (folder / _MANIFEST).unlink(missing_ok=True)
    for path in [path for path in folder.iterdir() if path.name in earlier]:
        path.unlink()
    for name, content in files.items():
        if isinstance(content, bytes):
            (folder / name).write_bytes(content)
        else:
            np.savez(folder / name, *content)
    manifest: dict[str, Any] = {"format": "hloom-export", "version": 1, "programs": programs}
    if shards:
        for name, shard in shards.items():
            _write_safetensors(folder / name, shard)
        total = sum(array.nbytes for shard in shards.values() for array in shard.values())
        weight_map = {weight: name for name, shard in shards.items() for weight in shard}
        _write_json(folder / _INDEX, {"metadata": {"total_size": total}, "weight_map": weight_map})
        manifest["weights"] = _INDEX
    _write_json(folder / _MANIFEST, manifest)


def _write_json(path: Path, value: object) -> None:
    path.write_text(json.dumps(value, indent=2) + "\n", encoding="utf-8")
