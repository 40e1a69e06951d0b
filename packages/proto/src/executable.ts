export { hloom } from "./generated/executable.js";
