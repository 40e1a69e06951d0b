/** The build that every package shares. `HLOOM_SKIP_TYPES=1` leaves out the declarations, which take most of the time. */
export function packageBuild(entry = ["src/index.ts"], overrides = {}) {
  return {
    entry,
    format: "esm",
    target: "es2023",
    platform: "neutral",
    external: [/^node:/, /^#/],
    removeNodeProtocol: false,
    dts: !process.env.HLOOM_SKIP_TYPES,
    clean: true,
    ...overrides,
  };
}
