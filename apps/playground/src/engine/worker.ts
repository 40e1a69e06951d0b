import { expose, proxy } from "comlink";
import { Explorer } from "./explorer.js";
import { Runner } from "./runner.js";

const engine = { explorer: proxy(new Explorer()), runner: proxy(new Runner()) };
export type Engine = typeof engine;
expose(engine);
