// Firefox with no driver. With one attached, `new Worker` within a worker now and then never returns.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { on, once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { json } from "node:stream/consumers";
import { withHandler } from "./servers.mjs";

/** No updates, no telemetry, and no host but the pages', whose addresses are numbers. */
const PREFERENCES = {
  "app.normandy.enabled": false,
  "app.update.auto": false,
  "browser.aboutwelcome.enabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "extensions.update.enabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
};

function findFirefox() {
  const folders = process.env.PATH.split(delimiter);
  const candidates = ["firefox-esr", "firefox"].flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.HLOOM_FIREFOX || candidates.find((path) => existsSync(path));
  assert.ok(found, "There is no Firefox. Put it on the PATH, or set HLOOM_FIREFOX.");
  return found;
}

async function withBrowser(url, use) {
  const executable = findFirefox();
  const profile = mkdtempSync(join(tmpdir(), "hloom-firefox-"));
  const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});\n`);
  writeFileSync(join(profile, "user.js"), lines.join(""));
  const browser = spawn(executable, ["--headless", "--no-remote", "--profile", profile, url], { stdio: "ignore" });
  const ended = once(browser, "exit");
  try {
    await Promise.race([use(), ended.then(() => assert.fail("Firefox ended."))]);
  } finally {
    browser.kill();
    await ended;
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** The page posts each outcome, and the answer names its next job. A CSP allows that only to its origin, so all goes through here. */
export function inFirefox(address, use) {
  const page = new EventTarget();
  const posts = on(page, "post");
  const nextPost = async () => (await posts.next()).value[0];

  async function relay(request, response) {
    if (request.method === "POST")
      return page.dispatchEvent(Object.assign(new Event("post"), { outcome: await json(request), response }));
    const served = await fetch(new URL(request.url, address));
    const headers = [...served.headers].filter(([name]) => /^(content-(type|security)|cross-origin)/.test(name));
    response.writeHead(served.status, headers).end(Buffer.from(await served.arrayBuffer()));
  }

  let lastPost = nextPost();
  async function outcomeOf(job) {
    (await lastPost).response.end(job);
    lastPost = nextPost();
    return (await lastPost).outcome;
  }

  return withHandler(relay, (origin) => withBrowser(`${origin}#undriven`, () => use(outcomeOf)));
}
