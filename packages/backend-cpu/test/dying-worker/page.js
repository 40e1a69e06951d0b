import { HOST_FUNCTIONS } from "../../src/device/host-functions.js";
import { CpuDevice, cpuBackend } from "../../src/index.js";
import { arm, isRight, loadSines, trapCode, WORKER_CALLS } from "./scenario.js";

const flags = new Int32Array(new SharedArrayBuffer(12));
const workers = [];
let prelude = trapCode("for (;;);");
let inNextTask;

HOST_FUNCTIONS.sin = (x) => {
  const act = inNextTask;
  inNextTask = undefined;
  act?.();
  return Math.sin(x);
};

const scriptOf = (code) => URL.createObjectURL(new Blob([code], { type: "text/javascript" }));

/** Its first message is the flags, which the pool's own script does not see. */
globalThis.Worker = class extends Worker {
  constructor(script, options) {
    const first = scriptOf(`let flags; ${prelude};
      addEventListener("message", (event) => { flags = event.data; event.stopImmediatePropagation(); }, { once: true });`);
    super(scriptOf(`import "${first}"; import "${script}";`), options);
    this.postMessage(flags);
    workers.push(this);
  }
};

const codeOf = (attempt) =>
  attempt().then(
    () => "no error",
    ({ code }) => code,
  );

globalThis.scenarios = {
  async withinTask() {
    const loaded = await loadSines(new CpuDevice(), cpuBackend(), 2);
    inNextTask = arm(flags, () => {
      workers[0].terminate();
      // From here on the clock races, so that the test need not sit out the page's patience.
      let now = performance.now();
      performance.now = () => (now += 25);
    });
    const code = await codeOf(async () => isRight(loaded));
    delete performance.now;

    let right = true;
    for (Atomics.store(flags, WORKER_CALLS, 0); Atomics.load(flags, WORKER_CALLS) === 0; ) {
      right &&= isRight(loaded);
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
    return { code, right, workers: workers.length };
  },

  async whileLoading() {
    const device = new CpuDevice();
    const { setInterval } = globalThis;
    globalThis.setInterval = (tick) => setInterval(tick, 1);
    prelude = "close()";
    const code = await codeOf(() => loadSines(device, cpuBackend(), 2));

    globalThis.setInterval = setInterval;
    prelude = "";
    return { code, right: isRight(await loadSines(device, cpuBackend(), 2)) };
  },
};
