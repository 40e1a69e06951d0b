import { type Backend, compileModule } from "@hloom/compiler";
import { verifyModule } from "@hloom/hlo";
import { evaluateModule } from "@hloom/interpreter";
import { type Device, LoadedExecutable } from "@hloom/runtime";
import { flattenLiteral, type HostArray, readScalar } from "@hloom/shape";
import { withContext } from "@hloom/status";
import type { RandomProgram } from "./program.js";

function difference(expected: HostArray, found: HostArray): string | undefined {
  const [wanted, got] = [expected, found].map(({ dtype, shape }) => `${dtype}[${shape}]`);
  if (wanted !== got) return `expected ${wanted}, got ${got}`;
  for (let i = 0; i < expected.data.length; i++) {
    const [x, y] = [readScalar(expected, i), readScalar(found, i)];
    if (!Object.is(x, y)) return `${got} at ${i}: expected ${x}, got ${y}`;
  }
  return undefined;
}

/** Where the compiled program departs from the interpreter. It runs twice, the second time in memory that is not fresh. */
export async function differences(
  { module, inputs, bound, threads, limits }: RandomProgram,
  device: Device,
  target: Backend,
): Promise<string[]> {
  const expected = flattenLiteral(evaluateModule(module, inputs));
  const backend = { ...target, limits: { ...target.limits, ...limits } };
  const executable = await compileModule(module, backend, {
    constants: Object.fromEntries(bound.map((i) => [i, inputs[i]])),
    onPass: (name, current) => {
      try {
        verifyModule(current);
      } catch (error) {
        throw withContext(`After ${name}`, error);
      }
    },
  });
  const loaded = await LoadedExecutable.load(executable, device, { threads });
  try {
    const args = inputs.filter((_, i) => !bound.includes(i));
    return [await loaded.run(args), await loaded.run(args)].flatMap((results, run) =>
      expected.flatMap((array, i) => {
        const found = difference(array, results[i]);
        return found ? [`run ${run}, result ${i}: ${found}`] : [];
      }),
    );
  } finally {
    loaded.dispose();
  }
}
