// The page of consumers/umbrella as it is, with one copied file for hloom.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BROWSERS, expectJobs, withPage } from "./browsers.mjs";
import { check } from "./check.mjs";
import { CSP, ISOLATION, withFolder } from "./servers.mjs";

export async function checkNoBundler(app, out) {
  const umbrella = join(app, "node_modules/hloom");
  const [site, cdn] = [join(out, "site"), join(out, "cdn")];

  /** `from` is where the page imports hloom from. */
  function visit(browser, from, headers, threads) {
    for (const file of ["index.html", "page.js"]) cpSync(join(app, file), join(site, file));
    const jobs = readFileSync(join(app, "jobs.js"), "utf8")
      .replace('"hloom/runtime"', `"${from}runtime.js"`)
      .replace(/"hloom(\/worker)?"/g, `"${from}hloom.js"`);
    writeFileSync(join(site, "jobs.js"), jobs);
    return withFolder(site, headers, (address) =>
      withPage(browser, address, (outcomeOf) => expectJobs(outcomeOf, threads)),
    );
  }

  const copied = await check("no bundler: there are modules for it", () => {
    const { unpkg } = JSON.parse(readFileSync(join(umbrella, "package.json"), "utf8"));
    assert.equal(unpkg, "./dist/standalone/hloom.js");
    for (const folder of [site, cdn])
      for (const file of ["hloom.js", "runtime.js"])
        cpSync(join(umbrella, "dist/standalone", file), join(folder, file));
  });
  if (!copied) return;
  for (const browser of BROWSERS) {
    await check(`no bundler: ${browser} has threads under the CSP`, () =>
      visit(browser, "./", { ...CSP, ...ISOLATION }, 2),
    );
    await check(`no bundler: ${browser} runs without COOP and COEP`, () => visit(browser, "./", CSP, 1));
    await check(`no bundler: from another origin, ${browser} has threads`, () =>
      withFolder(cdn, { "Access-Control-Allow-Origin": "*" }, (origin) => {
        const policy = `script-src 'self' 'wasm-unsafe-eval' ${origin}; worker-src blob: ${origin}`;
        return visit(browser, origin, { ...ISOLATION, "Content-Security-Policy": policy }, 2);
      }),
    );
  }
}
