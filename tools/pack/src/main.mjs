// Installs hloom in each way that a user can, outside the checkout, and uses it there.
// Usage: main.mjs [tarballs] [git]   (both, if neither is named)
import assert from "node:assert/strict";
import { cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT, readManifest, readPackages, withDependencies } from "../../config/manifests.mjs";
import { closeBrowsers } from "./browsers.mjs";
import { check, totals } from "./check.mjs";
import { checkEsbuild } from "./esbuild.mjs";
import { checkNext } from "./next.mjs";
import { checkNoBundler } from "./no-bundler.mjs";
import { checkRuntimes, expectCode, expectDone } from "./runtimes.mjs";
import { npx, run } from "./shell.mjs";
import { lintTarball } from "./tarballs.mjs";
import { checkTypes } from "./types.mjs";
import { checkVite } from "./vite.mjs";

const MODEL = join(ROOT, "packages/hloom/test/fixtures/mlp");
const TYPESCRIPT = `typescript@${readManifest(ROOT).devDependencies.typescript}`;
/** What is installed beside the tarballs. */
const TOOLS = [
  "vite@8",
  "esbuild@0.28",
  "next@16",
  "react@19",
  "react-dom@19",
  "bun@1",
  "deno@2",
  "typescript-7@npm:typescript@7",
  "@types/node@20",
];

const scratch = mkdtempSync(join(tmpdir(), "hloom-pack-"));

async function install(app, consumer, ...what) {
  cpSync(join(ROOT, "tools/pack/consumers", consumer), app, { recursive: true });
  writeFileSync(join(app, "package.json"), JSON.stringify({ private: true, type: "module" }));
  await run(app, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", TYPESCRIPT, ...what);
}

const typeCheck = (app, file) =>
  run(app, "node", "node_modules/typescript/bin/tsc", "--strict", "--module", "nodenext", "--target", "es2022", file);

async function checkUmbrella(way, app) {
  await check(`${way}: npx hloom run gives JAX's answer`, async () => {
    const inputs = join(MODEL, "inputs.npz");
    await npx(app, "hloom", "run", join(MODEL, "program.mlir"), "--inputs", inputs, "--out", "out.npz");
    await run(app, "node", "compare.js", "out.npz", join(MODEL, "expected.npz"));
  });
  await check(`${way}: every entry has types`, () => typeCheck(app, "jobs.ts"));
  await check(`${way}: every entry runs in Node, with threads`, () => expectDone(app, "node", "node.js"));
  await check(`${way}: Node runs native code, in a worker too`, () => expectCode(app, "native"));
  await checkVite(way, app);
}

async function fromTarballs() {
  const folder = join(scratch, "tarballs");
  const tarballOf = ({ manifest: { name, version } }) =>
    join(folder, `${name.replace("@hloom/", "hloom-")}-${version}.tgz`);
  const pack = () => run(ROOT, "node", "tools/config/workspace.mjs", "--pack", folder);
  if (!(await check("the packages build and pack", pack))) return;
  for (const [name, entry] of readPackages()) {
    await check(`publint and are-the-types-wrong accept ${name}`, () => lintTarball(tarballOf(entry)));
  }

  const alone = join(scratch, "hlo");
  await check("@hloom/hlo installs alone, has types and runs", async () => {
    await install(alone, "hlo", ...withDependencies("@hloom/hlo").map(tarballOf));
    await typeCheck(alone, "main.ts");
    assert.equal(await run(alone, "node", "main.js"), "multiply f32[3]\n");
  });

  const app = join(scratch, "from-tarballs");
  const tarballs = Array.from(readPackages().values(), tarballOf);
  if (!(await check("the tarballs install", () => install(app, "umbrella", ...TOOLS, ...tarballs)))) return;
  await checkUmbrella("tarballs, Vite 8", app);
  await checkTypes(app);
  await checkRuntimes(app);
  await checkNoBundler(app, join(scratch, "no-bundler"));
  await checkEsbuild(app, join(scratch, "esbuild"));
  await checkNext(app);

  // npm's --omit=optional would leave out Vite's native code too.
  rmSync(join(app, "node_modules/webgpu"), { recursive: true, force: true });
  await check("without the optional webgpu, that backend says what to install", () =>
    assert.rejects(
      npx(
        app,
        "hloom",
        "run",
        join(MODEL, "program.hlo"),
        "--inputs",
        join(MODEL, "inputs.npz"),
        "--backend",
        "webgpu",
      ),
      /npm install webgpu/,
    ),
  );
  rmSync(join(app, "node_modules/koffi"), { recursive: true, force: true });
  await check("without the optional koffi, everything runs on Wasm", async () => {
    await expectCode(app, "wasm");
    await expectDone(app, "node", "node.js");
  });
  await check("without the optional packages, esbuild still bundles", () =>
    npx(app, "esbuild", "node.js", "--bundle", "--platform=node", "--outfile=bundle.cjs"),
  );
}

async function fromGit() {
  const repository = join(scratch, "repository.git");
  const app = join(scratch, "from-git");
  const installed = await check("a git URL installs", async () => {
    // A repository of its own, so that what is not yet committed is checked too.
    await run(scratch, "git", "init", "--bare", repository);
    const identity = ["-c", "user.name=pack", "-c", "user.email=pack@example.invalid", "-c", "commit.gpgsign=false"];
    const git = (...args) => run(ROOT, "git", `--git-dir=${repository}`, "--work-tree=.", ...identity, ...args);
    await git("add", "--all");
    await git("commit", "--quiet", "--no-verify", "--message", "The working tree");
    await install(app, "umbrella", "vite@7", `git+${pathToFileURL(repository)}`);
    assert.ok(existsSync(join(app, "node_modules/hloom")), "It is not installed as hloom.");
  });
  if (installed) await checkUmbrella("git, Vite 7", app);
}

const WAYS = { tarballs: fromTarballs, git: fromGit };
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(WAYS);
try {
  for (const way of chosen) assert.ok(Object.hasOwn(WAYS, way), `Expected "tarballs" or "git", got "${way}".`);
  await Promise.all(chosen.map((way) => WAYS[way]()));
} finally {
  await closeBrowsers();
  if (totals.failed > 0) console.log(`The installs are kept in ${scratch}.`);
  else rmSync(scratch, { recursive: true, force: true });
}
console.log(`${totals.passed} passed, ${totals.failed} failed`);
process.exitCode = totals.failed > 0 ? 1 : 0;
