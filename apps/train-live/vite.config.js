/** These let the CPU backend use threads. Without them the page works the same, on one thread. */
const headers = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

export default {
  base: "./",
  // hloom loads its parts on demand, and Vite's default format for a worker cannot be split.
  worker: { format: "es" },
  // Vite would turn a small model into a data: URL, which a strict CSP does not let the page fetch.
  build: { assetsInlineLimit: 0 },
  server: { headers },
  preview: { headers },
};
