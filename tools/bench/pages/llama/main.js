import { compile, loadWeights } from "hloom";
import { generate } from "./generate.js";

globalThis.generate = (job) => generate({ compile, loadWeights }, job);
