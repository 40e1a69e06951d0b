// The cases of XLA's local_client_allocation_test, under their names there.
import { XlaBuilder } from "@hloom/hlo";
import { add, constantR1 } from "@hloom/hlo/ops";
import { expect, test } from "vitest";
import { bytesInUse, describeOn, f32, TestAllocator } from "./platforms.js";

function addVectors(name: string) {
  const builder = new XlaBuilder(name);
  add(constantR1(builder, "f32", [0, 1, 2]), constantR1(builder, "f32", [2, 3, 4]));
  return builder.build();
}

describeOn(["cpu", "native", "webgpu", "interpreter"], (open, platform) => {
  test("AddVectors", async () => {
    const client = await open();
    const allocator = new TestAllocator(client);
    using _x = await client.literalToShapedBuffer(f32(0, 1, 2));
    const allocationsBefore = allocator.allocationCount();

    using executable = await client.compile(addVectors("AddVectors"));
    const result = await executable.run([], { allocator });

    expect(await client.shapedBufferToLiteral(result)).toEqual(f32(2, 4, 6));
    expect(allocator.allocationCount()).toBeGreaterThan(allocationsBefore);
    const deallocationsBefore = allocator.deallocationCount;
    result.dispose();
    expect(allocator.deallocationCount).toBe(deallocationsBefore + 1);
  });

  test("RunOnDevices", async () => {
    const client = await open({ deviceCount: 3 });
    const computation = addVectors("RunOnDevices");
    const allocator = new TestAllocator(client);
    expect(client.deviceCount).toBe(platform === "interpreter" ? 1 : 3);
    for (let deviceOrdinal = 0; deviceOrdinal < client.deviceCount; deviceOrdinal++) {
      expect(client.deviceOrdinalSupported(deviceOrdinal)).toBe(true);
      const onDeviceBefore = allocator.allocationCount(deviceOrdinal);
      const before = allocator.allocationCount();

      using executable = await client.compile(computation, { deviceOrdinal });
      using result = await executable.run([], { deviceOrdinal, allocator });

      expect(await client.shapedBufferToLiteral(result)).toEqual(f32(2, 4, 6));
      expect(allocator.allocationCount()).toBeGreaterThan(before);
      expect(allocator.allocationCount(deviceOrdinal)).toBeGreaterThan(onDeviceBefore);
      if (platform !== "interpreter") expect(bytesInUse(client, (deviceOrdinal + 1) % 3)).toBe(0);
    }
    expect(allocator.held.size).toBe(0);
  });
});
