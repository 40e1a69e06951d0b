import { load } from "hloom/runtime";

async function main() {
  const fn = await load(new URL("program.hloom", location.href), { threads: 2 });
  const [{ data }] = await fn.run([{ dtype: "f32", shape: [256, 256], data: new Float32Array(256 * 256).fill(1) }]);
  return data.at(-1);
}

globalThis.result = main();
