// The entry `@hloom/function/saved`: saved executables, as programs and from programs.
export { bakeConstants } from "./saved/bake-constants.js";
export { readSavedProgram } from "./saved/read.js";
export { type SaveProgramOptions, type SaveTarget, saveProgram } from "./saved/save.js";
