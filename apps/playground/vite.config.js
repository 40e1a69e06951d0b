/** Lets the CPU backend use threads. Without these the page works the same, on one thread. */
const headers = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

export default {
  base: "./",
  // hloom loads its frontends on demand, and Vite's default format for a worker cannot be split.
  worker: { format: "es" },
  optimizeDeps: { entries: ["index.html", "src/engine/worker.ts"] },
  server: { headers },
  preview: { headers },
};
