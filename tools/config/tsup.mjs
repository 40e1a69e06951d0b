import { readFileSync } from "node:fs";
import { basename } from "node:path";

/**
 * The host's types that declarations name. An empty interface merges with the user's own, from the DOM library, Node's
 * types or `@webgpu/types`, and stands in where there is none. A reference to those would clash with one another.
 */
const HOST_TYPES = ["AbortSignal", "Blob", "Response", "URL", "Worker", "GPUAdapterInfo", "GPUBuffer", "GPUDevice"];
const AMBIENT = {
  banner: '/// <reference lib="esnext.disposable" />',
  footer: `declare global {\n${HOST_TYPES.map((name) => `  interface ${name} {}\n`).join("")}}`,
};

/** The build that every package shares. `HLOOM_SKIP_TYPES=1` leaves out the declarations, which take most of the time. */
export function packageBuild(entry = ["src/index.ts"], overrides = {}) {
  // tsup leaves dependencies out of a bundle, but not the optional ones.
  const { optionalDependencies = {}, exports = {} } = JSON.parse(readFileSync("package.json", "utf8"));
  // Only what can be imported needs declarations.
  const typed = Object.values(exports).map((target) => [basename(target.types, ".d.ts"), target["hloom-source"]]);
  return {
    entry,
    format: "esm",
    target: "es2023",
    platform: "neutral",
    external: [/^node:/, /^#/, ...Object.keys(optionalDependencies)],
    removeNodeProtocol: false,
    // `npm run typecheck` checks all the source at once, so each package need not.
    dts: !process.env.HLOOM_SKIP_TYPES && {
      entry: Object.fromEntries(typed),
      compilerOptions: { noCheck: true },
      ...AMBIENT,
    },
    clean: true,
    ...overrides,
  };
}
