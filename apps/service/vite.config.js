export default {
  build: { ssr: "src/main.ts", target: "node20" },
  // Vite only strips the types. Node loads hloom from node_modules, where its worker is.
  ssr: { external: true },
};
