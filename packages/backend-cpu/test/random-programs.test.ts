/** For a long run: HLOOM_FUZZ_SEED=1000 HLOOM_FUZZ_COUNT=2000 vitest run random-programs */
import { printHlo } from "@hloom/hlo";
import { describe, expect, test } from "vitest";
import { cpuBackend } from "../src/index.js";
import { sharedDevice } from "./helpers.js";
import { differences } from "./random-programs/differences.js";
import { randomProgram, THEMES, type Theme } from "./random-programs/program.js";
import { range } from "./random-programs/random.js";

const FIRST_SEED = Number(process.env.HLOOM_FUZZ_SEED ?? 1);
const COUNT = Number(process.env.HLOOM_FUZZ_COUNT ?? 30);

describe.each(Object.keys(THEMES) as Theme[])("a random program of %s", (theme) => {
  test.each(range(COUNT).map((i) => FIRST_SEED + i))("computes what the interpreter does, seed %i", async (seed) => {
    const program = randomProgram(theme, seed);
    const found = await differences(program, sharedDevice, cpuBackend());
    expect(found, found.length > 0 ? printHlo(program.module).replace(/^(.{250}).+$/gm, "$1…") : "").toEqual([]);
    expect(sharedDevice.bytesInUse).toBe(0);
  });
});
