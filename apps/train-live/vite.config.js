/** These let the CPU backend use threads. Without them the page works the same, on one thread. */
const headers = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

export default {
  base: "./",
  // hloom starts its worker another way under the dev server, and Vite 7 leaves out the condition that picks it.
  optimizeDeps: { esbuildOptions: { conditions: ["development", "module"] } },
  server: { headers },
  preview: { headers },
};
