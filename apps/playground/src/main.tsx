import { render } from "preact";
import { App } from "./app.js";
import { restore } from "./storage.js";
import { FIRST_WORKSPACE } from "./workspace.js";

// Where the browser keeps nothing, the page says so at the first change.
void restore()
  .catch(() => undefined)
  .then((kept) => render(<App start={kept ?? FIRST_WORKSPACE} />, document.body));
