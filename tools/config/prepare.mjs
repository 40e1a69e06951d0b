// npm can install only the root of a git repository. So the root is a package named hloom too, and this script, which
// npm runs before it packs, fills its dist/ with the umbrella and the packages that the umbrella needs.
import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { publishedManifest, ROOT, withDependencies } from "./manifests.mjs";
import { pnpm } from "./pnpm.mjs";

// pnpm runs it after each install in a checkout, where there is nothing to pack.
if (process.env.npm_config_user_agent?.startsWith("pnpm/")) process.exit();

pnpm("install --frozen-lockfile");
pnpm('exec turbo run build "--filter={./packages/hloom}..."');

const dist = join(ROOT, "dist");
for (const folder of ["hloom", "node_modules"]) rmSync(join(dist, folder), { recursive: true, force: true });
for (const { folder, manifest } of withDependencies("hloom")) {
  const target = join(dist, manifest.name === "hloom" ? "" : "node_modules", manifest.name);
  for (const name of manifest.files) cpSync(join(folder, name), join(target, name), { recursive: true });
  // The root's manifest is the one that names what to install.
  const { dependencies, optionalDependencies, ...published } = publishedManifest(manifest);
  writeFileSync(join(target, "package.json"), `${JSON.stringify(published, null, 2)}\n`);
}
