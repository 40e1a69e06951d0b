// The section `tfjs`: hloom and TF.js, both on Wasm and on one thread, read the same published models.
import { hostArray } from "@hloom/shape";
import { Child } from "../child.js";
import type { GraphModel, GraphModelMethods } from "../children/graph-model.js";
import { assertClose } from "../measure.js";
import { median, medianRatio } from "../statistics.js";
import { figures, type Probe } from "./figures.js";
import { providePeers } from "./rivals.js";

const TURN_MS = 150;
const WARM_UP_ROUNDS = 3;
/** Over 1.5 times as fast. */
const BUDGET = 0.66;

const MODELS: readonly GraphModel[] = [
  { name: "blazeface", shape: [1, 256, 256, 3], fetches: ["Identity", "Identity_1", "Identity_2", "Identity_3"] },
  { name: "emotion", shape: [1, 64, 64, 1], fetches: ["Identity"] },
  { name: "facemesh", shape: [1, 192, 192, 3], fetches: ["Identity", "Identity_1", "Identity_2"] },
];

const asArray = (values: readonly number[]) => hostArray("f32", [values.length], values);

const race = (model: GraphModel): Probe => ({
  name: model.name,
  async measure(context) {
    if (!providePeers(context)) return [];
    const children = [0, 1].map(() => Child.node<GraphModelMethods>("graph-model"));
    try {
      const got = await children[0].call("load", { ...model, runtime: "hloom" });
      const wanted = await children[1].call("load", { ...model, runtime: "tfjs" });
      for (const [i, name] of model.fetches.entries()) assertClose(name, asArray(got[i]), asArray(wanted[i]));
      const [ours, theirs]: number[][] = [[], []];
      for (let round = -WARM_UP_ROUNDS; round < context.rounds; round++) {
        for (const [i, times] of [ours, theirs].entries()) {
          const ms = await children[i].call("turn", TURN_MS);
          if (round >= 0) times.push(ms);
        }
      }
      const detail = `${median(ours).toFixed(1)} ms against ${median(theirs).toFixed(1)}`;
      return [
        { what: "hloom's time over TF.js's", value: medianRatio(ours, theirs), unit: "×", budget: BUDGET, detail },
      ];
    } finally {
      await Promise.all(children.map((child) => child.close()));
    }
  },
});

export const tfjs = figures("tfjs", MODELS.map(race));
