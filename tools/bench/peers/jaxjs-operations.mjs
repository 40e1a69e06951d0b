// What models.mjs asks of an array library, in jax-js.

export function operations({ jit, valueAndGrad, numpy: np, nn, lax, tree }) {
  // jax-js consumes every argument; the models expect to keep theirs.
  const keep = (x) => (Array.isArray(x) ? x.map(keep) : (x?.ref ?? x));
  const borrowing = {
    add: np.add,
    sub: np.subtract,
    mul: np.multiply,
    div: np.divide,
    sqrt: np.sqrt,
    exp: np.exp,
    log: np.log,
    tanh: np.tanh,
    sum: np.sum,
    greater: np.greater,
    equal: np.equal,
    where: np.where,
    reshape: np.reshape,
    transpose: np.transpose,
    split: np.split,
    pad: np.pad,
    concat: np.concatenate,
    matmul: np.matmul,
    erf: lax.erf,
    sigmoid: nn.sigmoid,
    relu: nn.relu,
    softmax: nn.softmax,
    logSoftmax: nn.logSoftmax,
    oneHot: nn.oneHot,
    zeros: np.zeros,
    range: np.arange,
    float: (x) => x.astype(np.float32),
    gather: (table, indices) => table.slice(indices),
    slice: (x, start, size) => x.slice(...start.map((at, axis) => [at, at + size[axis]])),
    matmulTransposed: (a, b) => np.matmul(a, np.matrixTranspose(b)),
    dense: (x, [kernel, bias], activation) => activate(np.matmul(x, kernel).add(bias), activation),
    layerNorm: (x, [scale, offset]) => nn.standardize(x, -1, { epsilon: 1e-5 }).mul(scale).add(offset),
    gelu: (x, approximate) => nn.gelu(x, { approximate }),
    valueAndGrad: (f, params) => valueAndGrad(f)(params),
    image: (x) => x.transpose([0, 3, 1, 2]),
    // Its input follows a ReLU, so padding with zeros is right.
    maxPool: (x) =>
      lax.reduceWindow(
        np.pad(x, [
          [0, 0],
          [0, 0],
          [1, 1],
          [1, 1],
        ]),
        np.max,
        [3, 3],
        [2, 2],
      ),
    globalMean: (x) => x.mean([2, 3]),
  };
  const activate = (x, activation) => (activation ? nn[activation](x) : x);
  const borrow =
    (f) =>
    (...inputs) =>
      f(...keep(inputs));
  const upload = ({ data, shape, dtype }) => np.array(data, { shape, dtype: dtype === "s32" ? np.int32 : np.float32 });
  return {
    ...Object.fromEntries(Object.entries(borrowing).map(([name, f]) => [name, borrow(f)])),
    upload,
    download: (x) => x.data(),
    dispose: tree.dispose,
    compile: (f) => borrow(jit(f)),
    convBn([kernel, scale, offset, mean, variance], stride, activation) {
      const [size, , inputs, outputs] = kernel.shape;
      const settle = (x) => upload({ shape: x.shape, data: x.dataSync() });
      const factor = scale.div(np.sqrt(variance.add(1e-5)));
      const filter = settle(kernel.mul(factor.ref).transpose([3, 2, 0, 1]));
      const bias = settle(offset.sub(mean.mul(factor)).reshape([outputs, 1, 1]));
      const padding = [
        [size >> 1, size >> 1],
        [size >> 1, size >> 1],
      ];
      const groups = { featureGroupCount: inputs === 1 ? outputs : 1 };
      return (x) =>
        activate(
          lax.convGeneralDilated(x.ref, filter.ref, [stride, stride], padding, groups).add(bias.ref),
          activation,
        );
    },
  };
}
