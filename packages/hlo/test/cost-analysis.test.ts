import { expect, test } from "vitest";
import { analyzeCost, parseHlo } from "../src/index.js";

const SUM = "sum { a = f32[] parameter(0)\n b = f32[] parameter(1)\n ROOT c = f32[] add(a, b) }";
const costOf = (body: string, computations = "") =>
  analyzeCost(parseHlo(`HloModule m\n${computations}\nENTRY main {\n${body}\n}`));

test("a multiply-add of a dot is two FLOPs, and tanh is none", () => {
  const cost = costOf(`a = f32[7,2,3] parameter(0)
    b = f32[7,3,5] parameter(1)
    c = f32[7,2,5] dot(a, b), lhs_batch_dims={0}, rhs_batch_dims={0}, lhs_contracting_dims={2}, rhs_contracting_dims={1}
    ROOT d = tanh(c)`);
  expect(cost).toEqual({ flops: 2 * 70 * 3, transcendentals: 70, uncountedLoops: 0, uncountedCalls: 0 });
});

test("each output of a grouped convolution reads only its group", () => {
  const { flops } = costOf(`x = f32[1,5,5,8] parameter(0)
    w = f32[3,3,2,4] parameter(1)
    ROOT y = f32[1,3,3,4] convolution(x, w), window={size=3x3}, dim_labels=b01f_01io->b01f, feature_group_count=4`);
  expect(flops).toBe(2 * 36 * 9 * 2);
});

test("a reducer counts once for each element", () => {
  const body = `x = f32[4,6] parameter(0)
    zero = f32[] constant(0)
    ROOT y = f32[4] reduce(x, zero), dimensions={1}, to_apply=sum`;
  expect(costOf(body, SUM).flops).toBe(24);
});

function loopCost(start: string, annotation = "") {
  const unpack = "s = (s32[], f32[9]) parameter(0)\n i = get-tuple-element(s), index=0";
  return costOf(
    `x = f32[9] parameter(0)
     start = s32[] ${start}
     state = tuple(start, x)
     ROOT loop = (s32[], f32[9]) while(state), condition=more, body=step${annotation}`,
    `more { ${unpack}\n n = s32[] constant(10)\n ROOT c = compare(i, n), direction=LT }
     step { ${unpack}\n x = get-tuple-element(s), index=1\n two = s32[] constant(2)
       j = add(i, two)\n y = exponential(x)\n ROOT t = tuple(j, y) }`,
  );
}

test("a loop from 1 below 10 by 2 counts five times, and its test six", () => {
  expect(loopCost("constant(1)")).toMatchObject({ flops: 5 + 6, transcendentals: 45, uncountedLoops: 0 });
});

test("a loop from an unknown start counts once and says so, unless XLA has annotated it", () => {
  expect(loopCost("parameter(1)")).toMatchObject({ transcendentals: 9, uncountedLoops: 1 });
  const annotated = loopCost("parameter(1)", ', backend_config={"known_trip_count":{"n":"3"}}');
  expect(annotated).toMatchObject({ transcendentals: 27, uncountedLoops: 0 });
});

test("a conditional counts as its dearer branch", () => {
  const cost = costOf(
    `p = pred[] parameter(0)
     x = f32[5] parameter(1)
     ROOT y = f32[5] conditional(p, x, x), true_computation=cheap, false_computation=dear`,
    `cheap { x = f32[5] parameter(0)\n ROOT y = negate(x) }
     dear { x = f32[5] parameter(0)\n y = negate(x)\n ROOT z = add(x, y) }`,
  );
  expect(cost.flops).toBe(10);
});
