import type { Command } from "commander";

export interface JsonFlag {
  readonly json?: boolean;
}

export const addJson = (command: Command): Command => command.option("--json", "print the result as one line of JSON");

/** JSON has no NaN, infinity or 64-bit integer, so each becomes a string. */
const spelled = (_: string, value: unknown): unknown =>
  typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value)) ? String(value) : value;

export const printJson = (value: unknown): void => console.log(JSON.stringify(value, spelled));
