// What the benchmark and the race page share of ONNX Runtime Web. Each hands in the libraries, as it has loaded them.

const TYPES = { f32: "float32", s32: "int32" };

/** The bytes of a twin with its weights as initializers, as an exporter would have written it. */
export function withWeights({ fromBinary, toBinary, create }, { ModelProtoSchema, TensorProtoSchema }, twin, args) {
  const model = fromBinary(ModelProtoSchema, twin);
  const { graph } = model;
  for (const { index, shape, data } of args.filter(({ weight }) => weight)) {
    const input = graph.input[index];
    const tensor = { name: input.name, dims: shape.map(BigInt), dataType: input.type.value.value.elemType };
    graph.initializer.push(create(TensorProtoSchema, { ...tensor, rawData: new Uint8Array(data.buffer) }));
  }
  graph.input = graph.input.filter((_, i) => !args[i].weight);
  return toBinary(ModelProtoSchema, model);
}

/** Host arrays in to host arrays out. `args` holds no weights, since the model does. */
export function sessionRunner(ort, session, args) {
  const feeds = Object.fromEntries(
    args.map(({ index, dtype, data, shape }) => [`arg${index}`, new ort.Tensor(TYPES[dtype], data, shape)]),
  );
  return async function run() {
    const results = await session.run(feeds);
    return session.outputNames.map((key) => ({ dtype: "f32", shape: results[key].dims, data: results[key].data }));
  };
}
