import { defineConfig } from "vitest/config";

/** Those that start a browser, wait on a software GPU, or go through many random cases. */
const SLOW = [
  "apps/*/test/page.test.ts",
  "packages/*/test/*browser.test.ts",
  "packages/backend-native/test/{evaluated-avx512,kernels}.test.ts",
  "packages/backend-webgpu/test/{kernels,tuning,workgroups}.test.ts",
  "packages/cache/test/processes.test.ts",
  "packages/hloom/test/webgpu.test.ts",
  "packages/xrt/test/raw-api.test.ts",
  "tools/bench/test/gpu-traffic.test.ts",
  "tools/fuzz/test/{planted-faults,random-programs}.test.ts",
  "tools/fuzz-files/test/fuzz.test.ts",
];

export default defineConfig({
  // Packages see each other's source, so a test needs no rebuild after an edit.
  ssr: { resolve: { conditions: ["hloom-source", "node"] } },
  test: {
    globalSetup: ["tools/config/gpu.mjs"],
    testTimeout: 60_000,
    // By default one core is left idle, which on two is half of them.
    maxWorkers: "100%",
    projects: [
      {
        extends: true,
        test: { name: "quick", include: ["{packages,apps,tools}/*/test/**/*.test.{ts,mjs}"], exclude: SLOW },
      },
      { extends: true, test: { name: "slow", include: SLOW, testTimeout: 120_000 } },
    ],
  },
});
