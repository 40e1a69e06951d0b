import { render } from "preact";
import { App } from "./app.js";
import { restore } from "./storage.js";
import { FIRST_WORKSPACE } from "./workspace.js";

/** A browser's store may be slow to answer, or never do so. After this long the page starts without it. */
const PATIENCE_MS = 5000;

// Where the browser keeps nothing, the page says so at the first change.
const stored = restore().catch(() => undefined);
const timeout = new Promise<"late">((resolve) => setTimeout(resolve, PATIENCE_MS, "late"));
void Promise.race([stored, timeout]).then((kept) => {
  document.body.replaceChildren();
  const app = kept === "late" ? <App start={FIRST_WORKSPACE} late={stored} /> : <App start={kept ?? FIRST_WORKSPACE} />;
  render(app, document.body);
});
