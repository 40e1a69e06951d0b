// A run with a signal pauses for the event loop, holding all its memory, and the next call then starts beside it. So
// large ones take turns. Small ones go ahead, since the run that they would wait for may never end.
import type { Device } from "./device.js";

/** What the runs under way may hold together, besides the largest of them. */
const OVERLAP_BYTES = 64 * 2 ** 20;

export interface Turn {
  /** Absent if the run may start at once. */
  readonly wait?: Promise<void>;
  /** Ends the turn, or gives up waiting for it. */
  end(): void;
}

interface Run {
  readonly bytes: number;
}

class Turns {
  readonly #running = new Set<Run>();
  /** The oldest first, each with what starts it. */
  readonly #waiting = new Map<Run, () => void>();

  ask(bytes: number): Turn {
    const run = { bytes };
    const end = () => {
      this.#waiting.delete(run);
      if (!this.#running.delete(run)) return;
      for (const [next, start] of this.#waiting) if (this.#admit(next) && this.#waiting.delete(next)) start();
    };
    return this.#admit(run) ? { end } : { end, wait: new Promise((start) => this.#waiting.set(run, start)) };
  }

  #admit(run: Run): boolean {
    let [total, largest] = [run.bytes, run.bytes];
    for (const { bytes } of this.#running) [total, largest] = [total + bytes, Math.max(largest, bytes)];
    if (total - largest > OVERLAP_BYTES) return false;
    this.#running.add(run);
    return true;
  }
}

const byDevice = new WeakMap<Device, Turns>();

export function turnsOn(device: Device): Turns {
  const turns = byDevice.get(device) ?? new Turns();
  byDevice.set(device, turns);
  return turns;
}
