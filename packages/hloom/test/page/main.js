// What browser.test.ts calls in the page. Arrays go back as plain lists.
import { compile, compileToBytes, gpuBufferOf, HloomError, hostArray, readArrays } from "hloom";
import { load } from "hloom/runtime";
import { compileInWorker, key } from "hloom/worker";

const plain = (arrays) => arrays.map(({ dtype, shape, data }) => ({ dtype, shape, data: Array.from(data) }));

async function withFunction(source, options, use) {
  const fn = await compile(source, options);
  try {
    return await use(fn);
  } finally {
    fn.dispose();
  }
}

const PRODUCT = `ENTRY main {
  x = f32[384,384] parameter(0)
  ROOT y = f32[384,384] dot(x, x), lhs_contracting_dims={1}, rhs_contracting_dims={0}
}`;
const NEGATE = "ENTRY main { x = f32[2] parameter(0)\n ROOT y = f32[2] negate(x) }";
const PAIR = hostArray("f32", [2], [1, 2]);

globalThis.scenarios = {
  fixture: (name, backend) =>
    withFunction(new URL(`/${name}/program.hlo`, location.href), { backend }, async (fn) => {
      const inputs = readArrays(await (await fetch(`/${name}/inputs.npz`)).bytes());
      return plain(await fn.run([...inputs.values()]));
    }),

  /** Large enough to be split over threads. Row i is all i % 8, so each column sums to 48 * 28. */
  product: () =>
    withFunction(PRODUCT, { backend: "cpu", threads: 2 }, async (fn) => {
      const data = Float32Array.from({ length: 384 * 384 }, (_, i) => Math.floor(i / 384) % 8);
      let wrong = 0;
      for (let run = 0; run < 20; run++) {
        const [y] = await fn.run([{ dtype: "f32", shape: [384, 384], data }]);
        wrong += y.data.filter((value, i) => value !== data[i] * 48 * 28).length;
      }
      return { isolated: crossOriginIsolated, wrong };
    }),

  async workerTree(backend) {
    const [program, weights] = ["program.jaxexport", "weights.npz"].map(
      (name) => new URL(`/tree/${name}`, location.href),
    );
    const fn = await compileInWorker(program, { backend, weights });
    const { y } = await fn.callOnDevice({ xs: [[1, 1], 2], stats: { scale: 2, shift: 0.5 }, key: key(42) });
    const code = await fn.run([]).catch((error) => error instanceof HloomError && error.code);
    return [fn.backend, code, ...(await y.read()).data];
  },

  async workerProduct() {
    const fn = await compileInWorker(PRODUCT, { backend: "cpu", threads: 2 });
    const { data } = await fn.call({ x: new Float32Array(384 * 384).fill(1) });
    return { ...fn.threads, isRight: data.every((value) => value === 384) };
  },

  async saved(backend) {
    const fn = await load(await compileToBytes(NEGATE, { backend }));
    const [y] = await fn.run([PAIR]);
    fn.dispose();
    return [fn.backend, ...y.data];
  },

  async cached() {
    const origin = () => withFunction(NEGATE, { backend: "cpu", cache: "test" }, (fn) => fn.origin);
    return [await origin(), await origin()];
  },

  chosen: (backend) =>
    withFunction(NEGATE, { backend }, (fn) => fn.backend).catch(({ code, message }) => `${code}: ${message}`),

  async ownDevice() {
    const gpuDevice = await (await navigator.gpu.requestAdapter()).requestDevice();
    return withFunction(NEGATE, { backend: "webgpu", gpuDevice }, async (fn) => {
      const [y] = await fn.runOnDevice([await fn.upload(PAIR)]);
      const mapped = gpuDevice.createBuffer({ size: 8, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
      const encoder = gpuDevice.createCommandEncoder();
      encoder.copyBufferToBuffer(gpuBufferOf(y), 0, mapped, 0, 8);
      gpuDevice.queue.submit([encoder.finish()]);
      await mapped.mapAsync(GPUMapMode.READ);
      return Array.from(new Float32Array(mapped.getMappedRange()));
    });
  },

  async faults() {
    const codeOf = (work) => work.then(plain, ({ code }) => code);
    const codes = await withFunction(NEGATE, { backend: "webgpu" }, async (fn) => {
      const x = await fn.upload(PAIR);
      gpuBufferOf(x).destroy();
      const invalid = await codeOf(fn.runOnDevice([x]));
      fn.gpuDevice.destroy();
      return [invalid, await codeOf(fn.run([PAIR]))];
    });
    return [...codes, await withFunction(NEGATE, { backend: "webgpu" }, (fn) => codeOf(fn.run([PAIR])))];
  },
};
