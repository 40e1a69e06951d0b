export * from "./exponential.js";
export * from "./trigonometric.js";
