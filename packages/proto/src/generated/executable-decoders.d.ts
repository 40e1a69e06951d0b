export { hloom } from "./executable.js";
