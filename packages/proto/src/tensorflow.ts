export { tensorflow } from "./generated/tensorflow.js";
