/// <reference types="vite/client" />
import type { Program } from "./engine/job.js";

const texts = import.meta.glob<string>("../examples/*.{hlo,mlir}", { query: "?raw", import: "default", eager: true });

export const EXAMPLES = [
  ["classifier.hlo", "Classifier with a softmax"],
  ["attention.mlir", "Causal attention"],
  ["training-step.hlo", "Training step, with gradients"],
  ["diffusion.hlo", "Heat diffusion in a loop"],
  ["monte-carlo.mlir", "π from random numbers"],
  ["convolution.mlir", "Convolution, any batch size"],
].map(([name, title]) => ({ name, title, source: texts[`../examples/${name}`], shapes: new Map() }));

/** The example that `program` is, if nothing in it has been changed. */
export const exampleOf = ({ name, source, shapes }: Program) =>
  EXAMPLES.find((example) => example.name === name && example.source === source && shapes.size === 0);
