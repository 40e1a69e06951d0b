import { describe, expect, onTestFinished, test } from "vitest";
import { type CompileOptions, compile, compileToBytes, hostArray, type Variables } from "../src/index.js";
import { modelUrl } from "./sessions.js";
import { BACKENDS, compiled, f32, failureOf, folderWith } from "./support.js";

const MODEL = modelUrl("state");
const scalar = (value: number) => hostArray("f32", [], [value]);
const open = (signature: string, options?: CompileOptions) =>
  compiled(MODEL, { signature, backend: "cpu", ...options });
const slopeOf = async (variables: Variables | undefined) => (await variables?.read())?.slope;

/** It adds one to each of `slope`, and then counts up to its input. */
const spin = (options?: CompileOptions) => open("spin", options);
const ONCE = [scalar(0)];

describe.each(BACKENDS)("on %s", (backend) => {
  test("variables can be read, set, saved and reset", async () => {
    const fn = await spin({ backend });
    const variables = fn.variables as Variables;
    await fn.run(ONCE);
    expect(await variables.read()).toEqual({ slope: f32(1, 1) });
    const file = await variables.save();

    const given = f32(5, 6);
    const setting = variables.set({ slope: given });
    given.data.fill(0);
    await setting;
    await fn.run(ONCE);
    expect(await slopeOf(variables)).toEqual(f32(6, 7));
    await variables.reset();
    expect(await slopeOf(variables)).toEqual(f32(0, 0));
    await variables.set(file);
    expect(await slopeOf(variables)).toEqual(f32(1, 1));
  });

  test("a call that is stopped or refused leaves them as they were", async () => {
    const fn = await spin({ backend });
    const endless = fn.run([scalar(Infinity)], { signal: AbortSignal.timeout(30) });
    const next = fn.run(ONCE);
    expect(await failureOf(endless)).toMatch(/^DEADLINE_EXCEEDED/);
    await next;
    expect(await failureOf(fn.run([]))).toMatch(/Expected 1 argument/);
    expect(await slopeOf(fn.variables)).toEqual(f32(1, 1));
  });
});

test("overlapping calls of two signatures take turns, each with the inputs that it was given", async () => {
  const step = await spin();
  const predict = await open("predict", { variables: step.variables });
  const x = hostArray("f32", [1, 2], [1, 1]);
  const calls = [predict.run([x]), step.run(ONCE), step.run(ONCE), predict.run([x]), step.run(ONCE)];
  x.data.fill(NaN);
  const [[before], , , [after]] = await Promise.all(calls);
  expect([before.data, after.data]).toEqual([Float32Array.of(0, 0), Float32Array.of(4, 4)]);
});

test("every way to call moves them on, and they are no inputs or outputs", async () => {
  const fn = await spin();
  fn.runSync(ONCE);
  await fn.profile(ONCE);
  await fn.call({ x0: 0 });
  for (const array of await fn.runOnDevice(ONCE)) array.dispose();
  expect(await slopeOf(fn.variables)).toEqual(f32(4, 4));
  expect([...fn.inputs, ...fn.outputs].map(({ name }) => name)).toEqual(["x0", "y0"]);
});

test("functions share nothing unless they are told to, and what they share lasts as long as one does", async () => {
  const [first, other] = [await spin(), await spin()];
  const second = await spin({ variables: first.variables });
  const running = first.run(ONCE);
  first.dispose();
  await Promise.all([running, second.run(ONCE)]);
  expect([await slopeOf(second.variables), await slopeOf(other.variables)]).toEqual([f32(2, 2), f32(0, 0)]);
  second.dispose();
  expect(await failureOf(slopeOf(second.variables))).toMatch(/^FAILED_PRECONDITION.*freed/);
});

test('with "reset", every call starts from the saved values', async () => {
  const fn = await open("train", { variables: "reset" });
  const inputs = [f32(1, 2), f32(3, -1)];
  expect([await fn.run(inputs), await fn.run(inputs), fn.variables]).toEqual([[scalar(5)], [scalar(5)], undefined]);
});

test("code from the cache keeps state too", async () => {
  const cache = folderWith()("cache");
  await (await spin({ cache })).run(ONCE);
  const fn = await spin({ cache });
  await Promise.all([fn.run(ONCE), fn.run(ONCE)]);
  expect([fn.origin, await slopeOf(fn.variables)]).toEqual(["cache", f32(2, 2)]);
});

test("a saved executable is refused where its results would need state", async () => {
  expect(await failureOf(compileToBytes(MODEL, { signature: "train" }))).toMatch(
    /^UNIMPLEMENTED.*writes to 'slope'.*variables: "reset"/,
  );
  const fn = await compile(await compileToBytes(MODEL, { signature: "train", variables: "reset" }));
  onTestFinished(() => fn.dispose());
  expect(await fn.run([f32(1, 2), f32(3, -1)])).toEqual([scalar(5)]);
});

test.each<[string, Parameters<Variables["set"]>[0], RegExp]>([
  ["a constant", { slope: f32(9, 9), scale: scalar(1) }, /^NOT_FOUND.*'scale'.*are 'slope'/],
  ["another shape", { slope: f32(9) }, /'slope': expected f32\[2\], got f32\[1\]/],
  ["what is no array", { slope: [9, 9] as never }, /^INVALID_ARGUMENT: The variable 'slope'/],
])("setting %s is refused, and sets nothing", async (_, values, message) => {
  const variables = (await spin()).variables as Variables;
  expect(await failureOf(variables.set(values))).toMatch(message);
  expect(await slopeOf(variables)).toEqual(f32(0, 0));
});
