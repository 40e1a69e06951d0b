export { xla } from "./generated/xla.js";
