// The loop IR that AVX-512 gets for narrow weights, on the evaluator, since few machines that run these tests have it.
import { defineBackend } from "@hloom/compiler";
import { evaluatedNativeTarget } from "../../../tools/fuzz/src/targets.js";
import { underTest } from "../../backend-cpu/test/helpers.js";

const { device, backend } = evaluatedNativeTarget(16);
Object.assign(underTest, { device, backend: defineBackend(backend(true)) });

await import("../../backend-cpu/test/narrow-weights.test.js");
