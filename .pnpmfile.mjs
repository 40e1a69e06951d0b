import { publishedManifest } from "./tools/config/manifests.mjs";

export const hooks = { beforePacking: publishedManifest };
