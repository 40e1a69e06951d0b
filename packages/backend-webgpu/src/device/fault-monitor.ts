import { HloomError } from "@hloom/status";

/** How some calls to WebGPU turned out, which it tells only later. It never rejects. */
export type Outcome = Promise<HloomError | undefined>;

export const firstFault = async (outcomes: Iterable<Outcome | undefined>): Outcome =>
  (await Promise.all(outcomes)).find((fault) => fault !== undefined);

export const FREE_MEMORY_ADVICE = "Dispose of functions and arrays that you no longer use, or use a smaller batch.";

const SCOPES = {
  "out-of-memory": (action: string, reason: string) =>
    new HloomError("RESOURCE_EXHAUSTED", `The GPU ran out of memory while ${action}. ${FREE_MEMORY_ADVICE}\n${reason}`),
  validation: (action: string, reason: string) =>
    new HloomError(
      "INTERNAL",
      `WebGPU found a validation error while ${action}. If you use an array's GPUBuffer, do not destroy it: dispose of the array. Otherwise this is a fault of hloom's: please report it, and use the "cpu" backend meanwhile.\n${reason}`,
    ),
} as const;

/** Turns WebGPU's errors, which are asynchronous and leave old bytes behind, into `HloomError`s. */
export class FaultMonitor {
  readonly #device: GPUDevice;
  readonly #onFault: () => void;
  #loss: HloomError | undefined;
  /** How many calls have failed. What was made before the last failure may be invalid, and is not to be reused. */
  faultCount = 0;

  constructor(device: GPUDevice, onFault: () => void) {
    this.#device = device;
    this.#onFault = onFault;
    void device.lost.then(({ message, reason }) => this.markLost(message || reason));
  }

  get isLost(): boolean {
    return this.#loss !== undefined;
  }

  markLost(reason: string): HloomError {
    this.#loss ??= new HloomError(
      "UNAVAILABLE",
      `The GPU device was lost, with all its functions and arrays (${reason.trim()}). Compile the program again, with a new gpuDevice if you passed your own, and upload its arrays again.`,
    );
    return this.#loss;
  }

  throwIfLost(): void {
    if (this.#loss) throw this.#loss;
  }

  /** The scopes close before anything else runs, so they catch no error of the device's other users. */
  watch<T>(action: string, calls: () => T): [result: T, outcome: Outcome] {
    const device = this.#device;
    device.pushErrorScope("validation");
    device.pushErrorScope("out-of-memory");
    // Lack of memory comes first, since it causes validation errors too.
    const close = () => firstFault([this.#pop("out-of-memory", action), this.#pop("validation", action)]);
    try {
      return [calls(), close()];
    } catch (error) {
      void close();
      throw this.#loss ?? this.#fault(SCOPES.validation(action, String(error)));
    }
  }

  #pop(scope: keyof typeof SCOPES, action: string): Outcome {
    return this.#device.popErrorScope().then(
      (error) => this.#loss ?? (error ? this.#fault(SCOPES[scope](action, error.message)) : undefined),
      (error: Error) => this.markLost(error.message),
    );
  }

  #fault(error: HloomError): HloomError {
    this.faultCount++;
    this.#onFault();
    return error;
  }
}
