import { writeFile } from "node:fs/promises";
import { opsPage } from "./page.js";

await writeFile(new URL("../../../docs/ops.md", import.meta.url), await opsPage());
