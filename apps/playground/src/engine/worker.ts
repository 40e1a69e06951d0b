import { expose, proxy } from "comlink";
import { Explorer } from "./explorer.js";
import { whyNoProgram } from "./job.js";
import { Runner } from "./runner.js";

const engine = { explorer: proxy(new Explorer()), runner: proxy(new Runner()), whyNoProgram };
export type Engine = typeof engine;
expose(engine);
