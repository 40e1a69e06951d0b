// Reads what python/export.py wrote. It loads nothing of hloom, whose import is part of a cold start.
import { readdirSync, readFileSync } from "node:fs";
import type { Case } from "./case-data.js";
import { inBench } from "./paths.js";

export * from "./case-data.js";

export const readCase = (name: string): Case => ({
  name,
  ...JSON.parse(readFileSync(inBench(`generated/${name}.json`), "utf8")),
});

export const readCases = (): Case[] =>
  readdirSync(inBench("generated"))
    .filter((file) => file.endsWith(".json"))
    .map((file) => file.slice(0, -".json".length))
    .sort()
    .map(readCase);

export const programOf = ({ name, savedModel }: Case): URL => inBench(`generated/${name}${savedModel ? "/" : ".hlo"}`);
