import type { LocalClient } from "@hloom/client";
import type { CompilerOptions } from "@hloom/compiler";
import type { HloModule } from "@hloom/hlo";
import { type Executable, throwIfAborted } from "@hloom/runtime";
import type { SavedExecutable } from "@hloom/runtime/serialization";
import type { CompileOptions } from "./compile.js";
import type { Origin } from "./instance.js";
import { RELEASE } from "./release.js";
import { obstacleTo } from "./saved/requirements.js";

export interface Built {
  readonly executable: Executable;
  readonly origin: Origin;
}

export type Builder = (client: LocalClient, job: Job) => Promise<Built>;

/** A program with fixed shapes, and how to compile and load it. */
export interface Job extends Pick<CompileOptions, "constants" | "threads" | "customCalls" | "signal"> {
  readonly toHlo: () => HloModule;
  readonly build: Builder;
}

/** The compiler gives the event loop turns between passes, and so a signal can fire there. */
export const stopBetweenPasses = (signal: AbortSignal | undefined): CompilerOptions["onPass"] =>
  signal && ((_, { name }) => throwIfAborted(`Compiling ${name}`, signal));

export const compileAfresh: Builder = async (client, { toHlo, constants, customCalls, signal }) => ({
  executable: await client.compileAheadOfTime(toHlo(), { constants, customCalls, onPass: stopBetweenPasses(signal) }),
  origin: "compiler",
});

/** Takes the code of `saved` where it fits the device, and is this release's or all that the file has. */
export const preferSaved =
  (saved: SavedExecutable, otherwise: Builder): Builder =>
  async (client, job) =>
    (saved.producer === RELEASE || !saved.source) && !obstacleTo(saved, client.device())
      ? { executable: saved.executable(), origin: "file" }
      : otherwise(client, job);
