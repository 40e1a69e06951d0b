/** Bundlers find the script by this very form. */
export const startWorker = () => new Worker(new URL("./worker-main.browser.js", import.meta.url), { type: "module" });
