import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import type { Sample } from "./formats/format.js";

/** A larger file only takes longer to find the same faults. */
const MAX_SEED_BYTES = 24 * 1024;

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

function filesIn(folder: string, label: string): Sample[] {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  return paths.flatMap((path) => {
    const stats = statSync(join(folder, path));
    if (!stats.isFile() || stats.size > MAX_SEED_BYTES || /\.(?:md|py)$/.test(path)) return [];
    return [{ name: join(label, path).replaceAll("\\", "/"), bytes: new Uint8Array(readFileSync(join(folder, path))) }];
  });
}

/** The small fixtures of every package, and the small files of `folders`. All must be valid. */
export function findSeeds(folders: readonly string[] = []): Sample[] {
  const packages = readdirSync(join(ROOT, "packages")).map((name) => join("packages", name));
  const fixtures = [...packages.sort(), "tools/fuzz-files"].map((place) => join(ROOT, place, "test/fixtures"));
  return [
    ...fixtures.filter(existsSync).flatMap((folder) => filesIn(folder, relative(ROOT, folder))),
    ...folders.flatMap((folder) => filesIn(folder, basename(folder))),
  ];
}
