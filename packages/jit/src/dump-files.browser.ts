import { unimplemented } from "@hloom/status";

/** A page has no environment to ask for a dump with. */
export const dumpDirectory = (): string | undefined => undefined;

export const writeDumpFile = (): Promise<void> => Promise.reject(unimplemented("The debug dump needs Node."));
