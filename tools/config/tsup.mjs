import { readFileSync } from "node:fs";

/** The build that every package shares. `HLOOM_SKIP_TYPES=1` leaves out the declarations, which take most of the time. */
export function packageBuild(entry = ["src/index.ts"], overrides = {}) {
  // tsup leaves dependencies out of a bundle, but not the optional ones.
  const { optionalDependencies = {} } = JSON.parse(readFileSync("package.json", "utf8"));
  return {
    entry,
    format: "esm",
    target: "es2023",
    platform: "neutral",
    external: [/^node:/, /^#/, ...Object.keys(optionalDependencies)],
    removeNodeProtocol: false,
    // `npm run typecheck` checks all the source at once, so each package need not.
    dts: !process.env.HLOOM_SKIP_TYPES && { compilerOptions: { noCheck: true } },
    clean: true,
    ...overrides,
  };
}

/** For declarations that name WebGPU's global types. Bundling them drops the reference. */
export const withWebGpuTypes = (build) => ({
  ...build,
  dts: build.dts && { ...build.dts, banner: '/// <reference types="@webgpu/types" />' },
});
