import { compile } from "hloom";

async function main() {
  const text = await (await fetch("program.hlo")).text();
  const fn = await compile(text, { backend: "cpu", threads: 2 });
  const [{ data }] = await fn.run([{ dtype: "f32", shape: [256, 256], data: new Float32Array(256 * 256).fill(1) }]);
  return data.at(-1);
}

globalThis.result = main();
