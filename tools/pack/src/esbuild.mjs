// esbuild with its defaults, which follow no worker's URL.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { BROWSERS, expectJobs, withPage } from "./browsers.mjs";
import { check } from "./check.mjs";
import { expectDone } from "./runtimes.mjs";
import { CSP, ISOLATION, withFolder } from "./servers.mjs";
import { npx } from "./shell.mjs";

const REFUSED_BLOB = /Content.Security.Policy/;

async function expectOneThread(outcomeOf) {
  assert.deepEqual(await outcomeOf("product"), { wrong: 0, threads: 1 });
  const { reason, detail } = await outcomeOf("threads");
  assert.equal(reason, "no-workers");
  assert.match(detail, /worker-src.*worker\.browser\.js/);
  const { code, message } = await outcomeOf("productInWorker");
  assert.equal(code, "UNAVAILABLE");
  assert.match(message, /worker-src.*worker-main\.browser\.js/);
}

/** `out` is outside the app, so that a bundle finds no package to lean on. */
export async function checkEsbuild(app, out) {
  const bundle = (entry, file, ...flags) =>
    npx(app, "esbuild", entry, "--bundle", `--outfile=${join(out, file)}`, ...flags);
  for (const [file, ...flags] of [["main.cjs"], ["main.mjs", "--format=esm"]]) {
    await check(`esbuild: ${file} runs in Node, with threads`, async () => {
      await bundle("node.js", `node/${file}`, "--platform=node", ...flags);
      await expectDone(out, "node", `node/${file}`);
    });
  }

  const built = await check("esbuild: it builds a page, as a script and as a module", async () => {
    for (const [folder, ...flags] of [["script"], ["module", "--format=esm"]]) {
      await bundle("page.js", `${folder}/page.js`, ...flags);
      cpSync(join(app, "index.html"), join(out, folder, "index.html"));
    }
    cpSync(join(out, "module"), join(out, "beside"), { recursive: true });
    for (const file of ["worker.browser.js", "worker-main.browser.js"])
      cpSync(join(app, "node_modules/hloom/dist", file), join(out, "beside", file));
  });
  if (!built) return;
  const expectThreads = (outcomeOf) => expectJobs(outcomeOf, 2);
  for (const browser of BROWSERS) {
    const visit = (title, folder, headers, use, noise) =>
      check(`esbuild: in ${browser}, ${title}`, () =>
        withFolder(join(out, folder), { ...ISOLATION, ...headers }, (address) =>
          withPage(browser, address, use, noise),
        ),
      );
    await visit("a script has threads", "script", {}, expectThreads);
    await visit("a module has threads", "module", {}, expectThreads, /404/);
    await visit("a script under the CSP has one thread, and says why", "script", CSP, expectOneThread, REFUSED_BLOB);
    await visit("a module under the CSP has threads, with the scripts beside it", "beside", CSP, expectThreads);
  }
}
