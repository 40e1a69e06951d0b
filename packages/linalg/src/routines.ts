import type { HostRoutine } from "./host-routine.js";

const ROUTINES = new Map<string, HostRoutine>();

/** Every target that `findRoutine` knows. */
export const ROUTINE_TARGETS: readonly string[] = [...ROUTINES.keys()];

export const findRoutine = (target: string): HostRoutine | undefined => ROUTINES.get(target);
