"""Writes test/fixtures/sessions with TensorFlow 2.19: models that have state, tables, or shapes that depend on data.

calls.jsonl has what TensorFlow gave. Each line is a list of calls, made in order on one newly loaded model.
"""
import importlib
import json
import pathlib
import shutil

import numpy as np
import tensorflow as tf
from tensorflow.python.saved_model import fingerprinting_utils

cases = importlib.import_module("kernel-cases")
of, spell, random, v1 = cases.of, cases.spell, cases.random, tf.compat.v1
ROOT = pathlib.Path(__file__).parent.parent / "test/fixtures/sessions"
fingerprinting_utils.write_fingerprint = lambda _: None  # hloom does not read it.
shutil.rmtree(ROOT, ignore_errors=True)
ROOT.mkdir()
lines = []


def reals(*shape):
    return of(random.integers(-16, 17, shape) / 16)


def ints(values, dtype="s32"):
    return of(values, dtype)


def spec(*shape, dtype=tf.float32):
    return tf.TensorSpec(shape, dtype)


def save(name, module, functions, sessions):
    """`functions` are (function, specs). Each of `sessions` is a list of (function, inputs...)."""
    def signature(function, specs):
        named = [tf.TensorSpec(one.shape, one.dtype, f"x{i}") for i, one in enumerate(specs)]
        results = lambda *args: {f"y{i}": y for i, y in enumerate(tf.nest.flatten(function(*args)))}
        return tf.function(results).get_concrete_function(*named)

    tf.saved_model.save(module, str(ROOT / name), {f.__name__: signature(f, specs) for f, specs in functions})
    for session in sessions:
        loaded, calls = tf.saved_model.load(str(ROOT / name)), []
        for function, *inputs in session:
            given = loaded.signatures[function.__name__](**{f"x{i}": tf.constant(x) for i, x in enumerate(inputs)})
            numeric = [key for key in sorted(given) if given[key].dtype != tf.string]
            options = dict(signature=function.__name__, **({} if len(numeric) == len(given) else dict(fetches=numeric)))
            calls.append(dict(options=options, inputs=list(map(spell, inputs)), outputs=[spell(given[key]) for key in numeric]))
        lines.append(dict(model=name, calls=calls))


def repeated(function, *input_lists):
    return [(function, *inputs) for inputs in input_lists]


def shapes():
    module = tf.Module()
    module.weights, module.next = tf.Variable(reals(4, 3)), tf.Variable(of(np.eye(6)[[3, 2, 0, 4, 1, 5]]))

    def detect(boxes, scores):
        kept = tf.image.non_max_suppression(boxes, scores, 10, 0.3, 0.0)
        return tf.nn.softmax(tf.gather(boxes, kept) @ module.weights), tf.gather(scores, kept)

    def decode(token):
        tokens, i = tf.TensorArray(tf.int32, 0, dynamic_size=True, element_shape=[]), 0
        while token != 0 and i < 7:
            token = tf.argmax(module.next[token], output_type=tf.int32)
            tokens, i = tokens.write(i, token), i + 1
        return tokens.stack()

    def grow(x):
        return tf.while_loop(lambda x: tf.reduce_sum(x) < 9, lambda x: (tf.concat([x, x[-1:] * 2], 0),), (x,),
                             shape_invariants=(tf.TensorShape([None]),))

    def branch(x):
        found = tf.boolean_mask(x, x > 0)
        return tf.cond(tf.reduce_max(x) > 0, lambda: found[1:] - found[0], lambda: tf.zeros([2, 2]))

    def group(x, ids):
        distinct, index, counts = tf.unique_with_counts(ids)
        return distinct, tf.math.unsorted_segment_sum(x, index, tf.size(distinct)), counts, tf.math.segment_max(x, tf.sort(ids))

    def window(x, start):
        total = 0.0
        for i in tf.range(start, start + 2):
            total += tf.reduce_sum(x[i:i + 3])
        return total

    def scan_kept(x):
        return tf.scan(lambda total, row: tf.tanh(total + row), tf.boolean_mask(x, x[:, 0] > 0), tf.zeros([2]))

    def map_masks(x):
        return tf.map_fn(lambda row: tf.reduce_sum(tf.boolean_mask(row, row > 0)), x)

    def stretch(x, counts):
        return tf.repeat(x, counts), tf.range(tf.reduce_max(counts)), x[:counts[0]]

    def masked_gradient(x):
        with tf.GradientTape() as tape:
            tape.watch(x)
            kept = tf.boolean_mask(x, x > 0)
            loss = tf.cond(tf.reduce_sum(x) > 0, lambda: tf.reduce_sum(kept * kept), lambda: tf.reduce_sum(tf.exp(kept)))
        return tf.convert_to_tensor(tape.gradient(loss, x))

    boxes = lambda n: reals(n, 4) / 2 + of([0, 0, 1, 1])
    vector, whole = spec(None), spec(dtype=tf.int32)
    functions = [(detect, [spec(None, 4), vector]), (decode, [whole]), (grow, [vector]), (branch, [spec(4)]),
                 (group, [spec(5), spec(5, dtype=tf.int32)]), (window, [spec(6), whole]), (scan_kept, [spec(4, 2)]),
                 (map_masks, [spec(None, 3)]), (stretch, [spec(3), spec(3, dtype=tf.int32)]), (masked_gradient, [spec(3)])]
    save("shapes", module, functions, [
        repeated(detect, *[(boxes(n), reals(n)) for n in (8, 8, 3)], (boxes(2), of([-1, -1])), (boxes(0), reals(0))),
        repeated(decode, *[[ints(token)] for token in (3, 5, 0, 2)]),
        repeated(grow, [of([1])], [of([9, 1])], [of([0.25])]),
        repeated(branch, [of([1, -1, 3, 7])], [of([-1, -2, 0, 0])], [of([0, 0, 2, 0])]),
        repeated(group, (reals(5), ints([4, 1, 4, 0, 1])), (reals(5), ints([2] * 5))),
        repeated(window, *[(of([1, 2, 4, 8, 16, 32]), ints(start)) for start in (0, 3, 2, 7)]),
        repeated(scan_kept, [reals(4, 2)], [abs(reals(4, 2))], [-abs(reals(4, 2))]),
        repeated(map_masks, [reals(2, 3)], [reals(4, 3)]),
        repeated(stretch, (reals(3), ints([2, 0, 3])), (reals(3), ints([0, 0, 0])), (reals(3), ints([5, 1, 1]))),
        repeated(masked_gradient, [of([2, -1, 3])], [of([0.5, -4, -1])]),
    ])


def state():
    module = tf.Module()
    module.slope, module.scale = tf.Variable([0.0, 0.0], name="slope"), tf.Variable(2.0, name="scale")
    module.seen = tf.Variable(tf.zeros([0]), shape=[None], name="seen")
    module.generator = tf.random.Generator.from_state([-300, 7, 11], "philox")

    def predict(x):
        return x * module.slope * module.scale

    def train(x, y):
        with tf.GradientTape() as tape:
            loss = tf.reduce_mean((predict(x) - y) ** 2)
        module.slope.assign_sub(0.1 * tape.gradient(loss, module.slope))
        return loss

    def remember(x):
        return module.seen.assign(tf.concat([module.seen, tf.boolean_mask(x, x > module.slope)], 0))

    def sample():
        return module.generator.normal([3]), module.generator.uniform([2], 0, 100, tf.int32)

    def spin(limit):
        module.slope.assign_add([1.0, 1.0])
        return tf.while_loop(lambda i: i < limit, lambda i: (i + 1,), (0.0,))

    x, y = of([1, 2]), of([3, -1])
    functions = [(predict, [spec(None, 2)]), (train, [spec(2), spec(2)]), (remember, [spec(2)]), (sample, []), (spin, [spec()])]
    save("state", module, functions, [
        [(predict, x[None]), (train, x, y), (train, x, y), (predict, x[None]), (train, x, y), (predict, reals(3, 2))],
        [(remember, x), (remember, -x), (train, x, y), (remember, of([0.5, 0.5])), (remember, x)],
        [(sample,)] * 3,
    ])


def tables():
    module, lookup = tf.Module(), tf.lookup
    keys = tf.constant([70, -3, 2**40, 5], tf.int64)
    module.prices = lookup.StaticHashTable(lookup.KeyValueTensorInitializer(keys, [0.5, 1.5, 2.5, 3.5]), -1.0)
    module.names = lookup.StaticHashTable(lookup.KeyValueTensorInitializer(keys, ["a", "b", "c", "d"]), "?")
    module.pairs = lookup.experimental.MutableHashTable(tf.int64, tf.int64, 9)
    module.pairs.insert(keys, keys + 1)

    def find(ids):
        return module.prices.lookup(ids), module.names.lookup(ids), module.pairs.lookup(ids), module.prices.size()

    def find_known(ids):
        prices = module.prices.lookup(ids)
        return tf.boolean_mask(prices, prices > 0)

    ids = ints([[5, 6, -3], [2**40, 2**41, -4]], "s64")
    specs = [spec(None, 3, dtype=tf.int64)]
    save("tables", module, [(find, specs), (find_known, specs)], [[(find, ids), (find_known, ids), (find_known, ids[:1])]])


def dataflow():
    """TensorFlow 1's Switch, Merge and frames."""
    v1.disable_control_flow_v2()
    with tf.Graph().as_default() as graph:
        x = v1.placeholder(tf.float32, [None], name="x")
        found = tf.boolean_mask(x, x > 0)
        inner = lambda: tf.cond(found[0] > 1, lambda: tf.unique(found)[0], lambda: found[:1] * 2)
        tf.identity(tf.cond(tf.size(found) > 0, inner, lambda: tf.constant([7.0, 8.0])), name="branches")

        def step(i, pieces):
            above = tf.boolean_mask(x, x > tf.cast(i, tf.float32))
            return i + 1, pieces.write(i, tf.cond(i % 2 > 0, lambda: -above, lambda: above[1:]))

        start = tf.TensorArray(tf.float32, 0, dynamic_size=True, infer_shape=False, element_shape=[None])
        _, pieces = tf.while_loop(lambda i, _: tf.cast(i, tf.float32) < tf.reduce_max(x), step, (0, start))
        tf.identity(pieces.concat(), name="pieces")
        with v1.Session() as session:
            for fetch, inputs in [("branches:0", [[2, 3, 2], [-1, 0], [0.5, 4], [5, 5, -1]]), ("pieces:0", [[2.5, 1, 3], [0.5], [4, 4]])]:
                calls = [dict(options=dict(fetches=[fetch]), inputs=[spell(of(given))], outputs=[spell(session.run(fetch, {x: given}))])
                         for given in inputs]
                lines.append(dict(model="dataflow.pb", calls=calls))
    (ROOT / "dataflow.pb").write_bytes(graph.as_graph_def().SerializeToString())


for write in shapes, state, tables, dataflow:
    write()
(ROOT / "calls.jsonl").write_text("".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines))
