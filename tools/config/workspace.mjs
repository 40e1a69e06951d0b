// Installs, builds, packs and publishes the workspace.
// Usage: workspace.mjs [--install] [--skip-types] [--pack <folder>] [--publish]
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { pnpm } from "./pnpm.mjs";

const { values } = parseArgs({
  options: {
    install: { type: "boolean" },
    "skip-types": { type: "boolean" },
    pack: { type: "string" },
    publish: { type: "boolean" },
  },
});
if (values["skip-types"]) process.env.HLOOM_SKIP_TYPES = "1";

if (values.install) pnpm("install --frozen-lockfile");
// A template builds its page or service only when it is run or tested.
pnpm("exec turbo run build --filter=!hloom-template-*");
if (values.pack) pnpm(`--filter "./packages/*" pack --pack-destination "${resolve(values.pack)}"`);
if (values.publish) pnpm("exec changeset publish");
