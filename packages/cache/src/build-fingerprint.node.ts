// A version number cannot tell two compilers apart between releases, so the key holds a digest of the source itself.
// The build runs this once, and ships only the answer: see tsup.config.js.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

let digest: string | undefined;

function sourceFiles(): string[] {
  const self = fileURLToPath(import.meta.url);
  // In a bundle that was made straight from the source, all of the compiler is in this one file.
  if (!self.endsWith(".ts")) return [self];
  const packages = join(self, "../../..");
  return readdirSync(packages, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name }) => {
      const sources = readdirSync(join(packages, name, "src"), { recursive: true, encoding: "utf8" });
      const files = sources.filter((file) => /\.[jt]s(on)?$/.test(file)).map((file) => join("src", file));
      return ["package.json", ...files].map((file) => join(packages, name, file));
    })
    .sort();
}

/** Changes whenever the code of any package does. */
export function buildFingerprint(): string {
  digest ??= sourceFiles()
    .reduce((hash, file) => hash.update(readFileSync(file)).update("\0"), createHash("sha256"))
    .digest("hex");
  return digest;
}
