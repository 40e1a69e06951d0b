// What the tests in Node and in a page share. The f64 sine of a huge number calls `Math.sin`, so a test can step into a task.
import { compileModule } from "@hloom/compiler";
import { parseHlo } from "@hloom/hlo";
import { LoadedExecutable } from "@hloom/runtime";

const LENGTH = 100_000;
const HUGE = 1e9;
const SINE = Math.sin(HUGE);
const ANGLES = { dtype: "f64", shape: [LENGTH], data: new Float64Array(LENGTH).fill(HUGE) };
const MODULE = parseHlo(`ENTRY main { x = f64[${LENGTH}] parameter(0)  ROOT y = f64[${LENGTH}] sine(x) }`);

export const loadSines = async (device, backend, threads) =>
  LoadedExecutable.load(await compileModule(MODULE, backend), device, { threads });

export const isRight = (loaded) => loaded.run([ANGLES])[0].data.every((sine) => sine === SINE);

/** The words of the flags that a test shares with its workers. */
export const [ARMED, INSIDE, WORKER_CALLS] = [0, 1, 2];

/** Code for a worker, in which `flags` is defined. Once they are armed, the first worker in a task does `fatal`. */
export const trapCode = (fatal) => `
  const { sin } = Math;
  Math.sin = (x) => {
    Atomics.add(flags, ${WORKER_CALLS}, 1);
    if (Atomics.exchange(flags, ${ARMED}, 0) === 1) {
      Atomics.store(flags, ${INSIDE}, 1);
      ${fatal};
    }
    return sin(x);
  };`;

/** Arms the trap, and gives what the caller's next task does: it lingers until a worker is inside one too. */
export function arm(flags, then) {
  Atomics.store(flags, INSIDE, 0);
  Atomics.store(flags, ARMED, 1);
  return () => {
    while (Atomics.load(flags, INSIDE) === 0);
    then();
  };
}
