import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const readManifest = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** The packages that are published, by name. */
export function readPackages() {
  const folders = readdirSync(join(ROOT, "packages"), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => join(ROOT, "packages", name));
  const packages = folders.map((folder) => ({ folder, manifest: readManifest(folder) }));
  return new Map(packages.map((entry) => [entry.manifest.name, entry]));
}

/** The package `name`, and those of ours that it needs. */
export function withDependencies(name) {
  const packages = readPackages();
  const needed = new Set([packages.get(name)]);
  for (const { manifest } of needed) {
    for (const next of Object.keys(manifest.dependencies ?? {})) if (packages.has(next)) needed.add(packages.get(next));
  }
  return [...needed];
}

const mapValues = (record, map) => Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)]));
const withoutSource = (conditions) =>
  Object.fromEntries(Object.entries(conditions).filter(([, target]) => !target.startsWith("./src/")));

/** A tarball has no source, so its manifest has no condition that leads there, and nothing that builds. */
export function publishedManifest({ scripts, devDependencies, ...manifest }) {
  for (const field of ["exports", "imports"]) {
    if (manifest[field]) manifest[field] = mapValues(manifest[field], withoutSource);
  }
  return manifest;
}
