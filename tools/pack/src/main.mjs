// Installs hloom in each way that a user can, outside the checkout, and uses it there.
// Usage: main.mjs [tarballs] [git]   (both, if neither is named)
import assert from "node:assert/strict";
import { cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT, readManifest, readPackages, withDependencies } from "../../config/manifests.mjs";
import { buildPage, checkBuiltPage, checkDevPage, checkLoadsOnDemand } from "./pages.mjs";
import { run } from "./shell.mjs";
import { lintTarball } from "./tarballs.mjs";

const MODEL = join(ROOT, "packages/hloom/test/fixtures/mlp");
const TYPESCRIPT = `typescript@${readManifest(ROOT).devDependencies.typescript}`;

const scratch = mkdtempSync(join(tmpdir(), "hloom-pack-"));
const totals = { passed: 0, failed: 0 };

/** Tells whether it passed. */
async function check(title, body) {
  const start = performance.now();
  try {
    await body();
    console.log(`ok      ${title} (${Math.round((performance.now() - start) / 1000)} s)`);
    totals.passed++;
    return true;
  } catch (error) {
    console.log(`FAILED  ${title}\n${error.message}`);
    totals.failed++;
    return false;
  }
}

async function install(app, consumer, ...what) {
  cpSync(join(ROOT, "tools/pack/consumers", consumer), app, { recursive: true });
  writeFileSync(join(app, "package.json"), JSON.stringify({ private: true, type: "module" }));
  await run(app, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", TYPESCRIPT, ...what);
}

const npx = (app, ...command) => run(app, "npx", "--offline", "--no", "--", ...command);
const typeCheck = (app, file) =>
  npx(app, "tsc", "--strict", "--module", "nodenext", "--target", "es2023", "--lib", "esnext,dom", file);

async function checkUmbrella(way, app) {
  await check(`${way}: npx hloom run gives JAX's answer`, async () => {
    const inputs = join(MODEL, "inputs.npz");
    await npx(app, "hloom", "run", join(MODEL, "program.mlir"), "--inputs", inputs, "--out", "out.npz");
    await run(app, "node", "compare.js", "out.npz", join(MODEL, "expected.npz"));
  });
  await check(`${way}: every entry has types`, () => typeCheck(app, "jobs.ts"));
  await check(`${way}: every entry runs in Node, with threads`, () => run(app, "node", "node.js"));
  if (!(await check(`${way}: Vite builds a page`, () => buildPage(app)))) return;
  await check(`${way}: the page runs under the CSP, with threads`, () => checkBuiltPage(app, true));
  await check(`${way}: the page runs without COOP and COEP`, () => checkBuiltPage(app, false));
  await check(`${way}: the page loads frontends and backends on demand`, () => checkLoadsOnDemand(app));
  await check(`${way}: the page runs from the dev server, with threads`, () => checkDevPage(app));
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
  if (!(await check("the tarballs install", () => install(app, "umbrella", "vite@8", ...tarballs)))) return;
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
  await checkUmbrella("tarballs, Vite 8", app);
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
  if (totals.failed > 0) console.log(`The installs are kept in ${scratch}.`);
  else rmSync(scratch, { recursive: true, force: true });
}
console.log(`${totals.passed} passed, ${totals.failed} failed`);
process.exitCode = totals.failed > 0 ? 1 : 0;
