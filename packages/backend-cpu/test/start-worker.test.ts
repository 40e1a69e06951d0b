import { expect, test, vi } from "vitest";
import { startWorker, type WorkerSource } from "../src/start-worker.js";

/** A source whose worker the test plays. */
function fake() {
  const worker = {
    mail: [] as unknown[],
    isStarted: false,
    isStopped: false,
    say(_message: unknown) {},
    fail(_reason: string) {},
  };
  const source: WorkerSource = (say, fail) => {
    Object.assign(worker, { say, fail, isStarted: true });
    return {
      post: (mail, transfer) => worker.mail.push(structuredClone(mail, { transfer })),
      hold() {},
      stop: () => Object.assign(worker, { isStopped: true }),
    };
  };
  return { worker, source };
}

const refused: WorkerSource = () => {
  throw new Error("refused");
};
const listeners = () => ({ onReply: vi.fn(), onFailure: vi.fn(), onNoStart: vi.fn() });
const nextTurn = () => new Promise((resolve) => setImmediate(resolve));

test("the worker that runs gets all the mail, in order, after those that did not", async () => {
  const [first, second, heard] = [fake(), fake(), listeners()];
  const port = startWorker([first.source, refused, async (...args) => second.source(...args)], heard);
  port.post(1);
  first.worker.fail("404");
  port.post(2);
  await nextTurn();
  second.worker.say("running");
  port.post(3);
  second.worker.say("reply");
  first.worker.fail("it exited");

  expect(first.worker.isStopped).toBe(true);
  expect(second.worker.mail).toEqual([1, 2, 3]);
  expect(heard.onReply.mock.calls).toEqual([["reply"]]);
  expect(heard.onFailure).not.toHaveBeenCalled();
});

test("a worker that fails once it runs is not replaced", async () => {
  const [first, second, heard] = [fake(), fake(), listeners()];
  startWorker([first.source, second.source], heard);
  first.worker.say("running");
  first.worker.fail("out of memory");
  await nextTurn();
  expect(heard.onFailure.mock.calls).toEqual([["out of memory"]]);
  expect(second.worker.isStarted).toBe(false);
});

test("when no source works, the last one's reason is given", async () => {
  const [first, heard] = [fake(), listeners()];
  startWorker([first.source, refused], heard);
  first.worker.fail("404");
  await nextTurn();
  expect(heard.onNoStart.mock.calls).toEqual([["refused"]]);
});

test("a worker that comes after the stop is stopped, and gets no mail", async () => {
  const late = fake();
  const port = startWorker([async (...args) => late.source(...args)], listeners());
  port.post(1);
  port.stop();
  await nextTurn();
  expect(late.worker).toMatchObject({ isStopped: true, mail: [] });
});

test("no mail goes to a worker before it runs, and it then gets what was posted", () => {
  const { worker, source } = fake();
  const port = startWorker([source], listeners(), { copiesMail: true });
  const data = new Float32Array([1, 2]);
  port.post({ weights: new Map([["w", { data }]]), cache: null });
  data.fill(0);
  expect(() => port.post({ routine() {} })).toThrow(/could not be cloned/);
  expect(worker.mail).toEqual([]);

  worker.say("running");

  expect(worker.mail).toEqual([{ weights: new Map([["w", { data: new Float32Array([1, 2]) }]]), cache: null }]);
  expect(data).toHaveLength(2);
});
