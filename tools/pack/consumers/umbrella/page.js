import { outcomeOf } from "./jobs.js";

globalThis.outcomeOf = outcomeOf;

/** In a browser with no driver, the page asks its server for jobs. */
async function askForJobs() {
  for (let outcome = null; ; ) {
    const answer = await fetch("/", { method: "POST", body: JSON.stringify(outcome) });
    outcome = await outcomeOf(await answer.text());
  }
}

if (globalThis.location?.hash === "#undriven") askForJobs();
