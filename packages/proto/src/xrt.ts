export { xrt } from "./generated/xrt.js";
