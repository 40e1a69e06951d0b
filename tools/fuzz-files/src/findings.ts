import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Case } from "./cases.js";
import type { Finding } from "./fuzz.js";

const NOTE = "finding.json";
const LONE_FILE = "input";

/** Writes a folder with the failing file, those that it is read with, and a note. Returns its path. */
export function saveFinding(out: string, { format, sample, kind, detail }: Finding): string {
  const place = join(out, `${format}-${createHash("sha256").update(sample.bytes).digest("hex").slice(0, 8)}`);
  const path = sample.folder?.path ?? LONE_FILE;
  for (const [name, bytes] of [...(sample.folder?.files ?? []), [path, sample.bytes] as const]) {
    mkdirSync(dirname(join(place, name)), { recursive: true });
    writeFileSync(join(place, name), bytes);
  }
  writeFileSync(join(place, NOTE), JSON.stringify({ format, name: sample.name, path, kind, detail }, null, 2));
  return place;
}

export function loadFinding(place: string): Case {
  const { format, name, path } = JSON.parse(readFileSync(join(place, NOTE), "utf8"));
  const read = (file: string) => new Uint8Array(readFileSync(join(place, file)));
  const paths = readdirSync(place, { recursive: true, encoding: "utf8" });
  const others = paths.filter((file) => file !== NOTE && statSync(join(place, file)).isFile());
  const files = new Map(others.map((file) => [file.replaceAll("\\", "/"), read(file)]));
  const folder = path === LONE_FILE ? undefined : { path, files };
  return { format, sample: { name, bytes: read(path), folder }, isThorough: true };
}
