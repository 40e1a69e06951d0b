/** These let the CPU backend use threads. Without them the page works the same, on one thread. */
const headers = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

export default {
  base: "./",
  server: { headers },
  preview: { headers },
};
