import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";

export const dumpDirectory = (): string | undefined => process.env.TF_GRAPH_TO_HLO_COMPILER_DUMP_DIR || undefined;

export async function writeDumpFile(root: string, folder: string, name: string, bytes: Uint8Array): Promise<void> {
  await mkdir(join(root, folder), { recursive: true });
  await writeFile(join(root, folder, name), bytes);
}
