import { compileInWorker, type DeviceArray, disposeArrays, type HostArray, key } from "hloom/worker";
import type { Dataset } from "./data.js";

/** The weights and Adam's state, nested as in model/export.py. They never leave the device. */
type Layers = { w: DeviceArray; b: DeviceArray }[];
type State = { params: Layers; mean: Layers; variance: Layers; step: DeviceArray };
type Metrics<T> = { step: T; loss: T; accuracy: T };

export interface Snapshot extends Metrics<number> {
  /** The probability of label 1 at each place of a square grid. */
  readonly map: HostArray;
}

const numberIn = async (array: DeviceArray) => Number((await array.read()).data[0]);

/** The three functions share a worker and a device, so each takes the arrays that another gives. */
export async function loadTrainer() {
  const open = (signature: string, donate?: string[]) =>
    compileInWorker(new URL("model/", document.baseURI), { backend: "cpu", signature, donate });
  const [init, train, predict] = await Promise.all([open("init"), open("train", ["state"]), open("predict")]);

  /** Trains a new network for as long as the caller asks for more. Leaving the loop frees it. */
  return async function* fit(data: Dataset, seed: number, rate: () => number): AsyncGenerator<Snapshot> {
    let state = await init.callOnDevice<State>({ key: key(seed) });
    try {
      while (true) {
        // The state is donated, so each call updates it in place.
        const result = await train.callOnDevice<{ state: State; metrics: Metrics<DeviceArray> }>({
          state,
          ...data,
          key: key(seed),
          rate: rate(),
        });
        state = result.state;
        const { metrics } = result;
        const [step, loss, accuracy] = await Promise.all([metrics.step, metrics.loss, metrics.accuracy].map(numberIn));
        disposeArrays(metrics);
        yield { step, loss, accuracy, map: await predict.call<HostArray>({ params: state.params }) };
      }
    } finally {
      disposeArrays(state);
    }
  };
}

export type Trainer = Awaited<ReturnType<typeof loadTrainer>>;
