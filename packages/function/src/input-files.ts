export { type ArrayFile, type Assignment, assignInputs, assignNamedInputs } from "./input-files/assign.js";
export { findParameter, listParameters } from "./input-files/parameter-names.js";
