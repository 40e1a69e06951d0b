import type { LocalClient } from "@hloom/client";
import { XlaBuilder, type XlaComputation, type XlaOp } from "@hloom/hlo";
import { parameter } from "@hloom/hlo/ops";
import type { Shape } from "@hloom/shape";
import { expect, onTestFinished } from "vitest";
import { bytesInUse } from "../../client/test/platforms.js";
import { Xrt, type XrtOptions } from "../src/index.js";

export { bytesInUse, describeOn, f32, failure } from "../../client/test/platforms.js";

/** An Xrt that must leave the device empty when the test ends. */
export function startXrt(client: LocalClient, options?: XrtOptions): Xrt {
  const xrt = new Xrt(client, options);
  onTestFinished(async () => {
    await xrt.dispose();
    expect(xrt.metrics()).toMatchObject({ buffers: 0, deviceBytes: 0, swappedBytes: 0 });
    if (client.backend) expect(bytesInUse(client, xrt.deviceOrdinal)).toBe(0);
  });
  return xrt;
}

export function build(
  name: string,
  parameters: readonly Shape[],
  body: (parameters: XlaOp[], builder: XlaBuilder) => XlaOp,
): XlaComputation {
  const builder = new XlaBuilder(name);
  const ops = parameters.map((shape, i) => parameter(builder, i, shape, `P${i}`));
  return builder.build(body(ops, builder));
}
