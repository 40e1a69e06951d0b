export type { CustomCalls, HostData, HostRoutine, HostTensor } from "./host-routine.js";
export { findRoutine, ROUTINE_TARGETS } from "./routines.js";
