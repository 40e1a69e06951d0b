// The app of consumers/umbrella/next: hloom in a client component, which the server renders too, and in a route.
import { join } from "node:path";
import { expectJobs, withPage } from "./browsers.mjs";
import { check } from "./check.mjs";
import { withServer } from "./servers.mjs";
import { run } from "./shell.mjs";

const NEXT = "../node_modules/next/dist/bin/next";

export async function checkNext(app) {
  const folder = join(app, "next");
  if (!(await check("Next.js: it builds", () => run(folder, process.execPath, NEXT, "build")))) return;
  await check("Next.js: a route and a page have threads", () =>
    withServer(folder, [NEXT, "start", "--hostname", "127.0.0.1", "--port", "0"], async (address) => {
      await expectJobs(async (job) => (await fetch(`${address}api?job=${job}`)).json(), 2);
      await withPage("Chromium", address, async (outcomeOf, page) => {
        await page.waitForFunction("globalThis.outcomeOf");
        await expectJobs(outcomeOf, 2);
      });
    }),
  );
}
