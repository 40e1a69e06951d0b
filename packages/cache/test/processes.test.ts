import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { openStore } from "../src/index.js";
import { scratchFolder } from "./support.js";

const CHILD = fileURLToPath(new URL("child.mjs", import.meta.url));
const ROOMY = 2 ** 20;

/** Runs a process for each list of arguments, all at once. One that was killed gives `undefined`. */
async function race(...argumentLists: (string | number)[][]): Promise<unknown[]> {
  const children = argumentLists.map((args) =>
    spawn(process.execPath, [CHILD, ...args.map(String)], { stdio: ["pipe", "pipe", "inherit"] }),
  );
  const outcomes = children.map(async (child) => {
    let text = "";
    child.stdout.on("data", (chunk) => (text += chunk));
    await once(child, "close");
    return text.trim() ? JSON.parse(text) : undefined;
  });
  await Promise.all(children.map((child, i) => Promise.race([once(child.stdout, "data"), outcomes[i]])));
  for (const child of children) child.stdin.end();
  return Promise.all(outcomes);
}

test("a process that is killed in the middle of a write leaves a cache that works", async () => {
  const folder = scratchFolder();
  expect(await race([folder, ROOMY, 0, 1, "die"])).toEqual([undefined]);
  const [partial] = readdirSync(folder).map((file) => join(folder, file));
  expect(statSync(partial).size).toBeGreaterThan(0);
  expect(await openStore(folder).list()).toEqual([]);

  // Once it is old, the next write removes it.
  utimesSync(partial, 1, 1);
  expect(await race([folder, ROOMY, 0, 7])).toEqual([{ wrong: 0, hits: 1, warnings: [] }]);
  expect(readdirSync(folder)).toHaveLength(6);
});

test("eight processes racing on one folder leave a cache that works", async () => {
  const folder = scratchFolder();
  const outcomes = await race(...Array.from({ length: 8 }, (_, i) => [folder, ROOMY, i % 2, 12]));
  expect(outcomes).toMatchObject(Array(8).fill({ wrong: 0, warnings: [] }));
  expect(readdirSync(folder)).toHaveLength(6);
  expect(await race([folder, ROOMY, 0, 6])).toEqual([{ wrong: 0, hits: 6, warnings: [] }]);

  // With room for three entries, each process also removes what the others are about to read.
  const [{ bytes }] = await openStore(folder).list();
  const [small, bound] = [scratchFolder(), Math.floor(3.5 * bytes)];
  const evicting = await race(...Array.from({ length: 8 }, (_, i) => [small, bound, i, 12]));
  expect(evicting).toMatchObject(Array(8).fill({ wrong: 0, warnings: [] }));
  expect((await openStore(small).list()).reduce((sum, entry) => sum + entry.bytes, 0)).toBeLessThanOrEqual(bound);
}, 180_000);
