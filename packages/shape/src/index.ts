export * from "./dtype.js";
export * from "./explicit-layout.js";
export * from "./limits.js";
export * from "./literal.js";
export * from "./shape.js";
export * from "./small-float.js";
