import { defineConfig } from "vitest/config";

export default defineConfig({
  // Packages see each other's source, so a test needs no rebuild after an edit.
  ssr: { resolve: { conditions: ["hloom-source", "node"] } },
  test: {
    include: ["{packages,apps,tools}/*/test/**/*.test.{ts,mjs}"],
    globalSetup: ["tools/config/gpu.mjs"],
    testTimeout: 60_000,
  },
});
