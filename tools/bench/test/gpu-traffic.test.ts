import { expect, test } from "vitest";
import { readCase } from "../src/cases.js";
import { gpuTrafficOf } from "../src/gpu-traffic.js";

// The most commands and mebibytes, and the fewest threads. The LSTM has no more parallel work than one step's.
// BERT's attention and the training step's last small product are narrow, and each has under 3% of the work.
test.each([
  ["attention", 2, 4, 16_384],
  ["bert-minilm", 54, 135, 3072],
  ["black-scholes", 3, 20, 65_536],
  ["gpt-decode", 46, 225, 16_384],
  ["heat-stencil", 53, 105, 65_536],
  ["lstm", 5, 1, 256],
  ["mobilenet-v2", 56, 70, 8192],
  ["norm-chain", 2, 17, 65_536],
  ["train-step", 37, 14, 2048],
])("%s takes at most %d commands and %d MiB, with %d threads or more", async (name, commands, mebibytes, threads) => {
  const traffic = await gpuTrafficOf(readCase(name));

  expect(traffic.commands).toBeLessThanOrEqual(commands);
  expect(traffic.waits).toBe(1);
  expect(traffic.bytes / 2 ** 20).toBeLessThanOrEqual(mebibytes);
  expect(traffic.narrowest).toBeGreaterThanOrEqual(threads);
});
