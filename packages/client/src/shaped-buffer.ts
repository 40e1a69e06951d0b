import type { Device, DeviceMemory, ResidentArray } from "@hloom/runtime";
import { formatShape, leafShapes, type Shape, type ShapeIndex, withExplicitLayout } from "@hloom/shape";
import { HloomError, invalidArgument } from "@hloom/status";
import type { Placement } from "./allocator.js";
import { subTree } from "./shape-tree.js";

interface Contents {
  readonly leaves: readonly ResidentArray[];
  /** Shared with the views, for the sake of shapes that have no arrays to end. */
  readonly life: { disposed: boolean };
}

/** Outside the classes, so that users cannot reach it. */
const contents = new WeakMap<ShapedBuffer, Contents>();

/** A value on a device, array or tuple, that this object does not own. It is usable as long as its owner is. */
export class ShapedBuffer implements Placement {
  /** Its layouts are those that the value has when it leaves as a proto. */
  readonly shape: Shape;
  readonly device: Device;
  readonly deviceOrdinal: number;

  /** Buffers come from a `LocalClient` or from a run. */
  constructor({ device, deviceOrdinal }: Placement, shape: Shape, held: Contents) {
    this.shape = withExplicitLayout(shape);
    this.device = device;
    this.deviceOrdinal = deviceOrdinal;
    contents.set(this, held);
  }

  /** The memory of the array at `index`, which is row-major. */
  buffer(index: ShapeIndex = []): DeviceMemory {
    const { shape, start } = subTree(this.shape, index);
    if (shape.kind !== "array") throw invalidArgument(`Expected an array at {${index}}, got ${formatShape(shape)}.`);
    return contentsOf(this, "This buffer").leaves[start].memory("This buffer");
  }

  /** A view of the part at `index`, by default of all. A run never consumes a view. */
  subShapedBuffer(index: ShapeIndex = []): ShapedBuffer {
    const { shape, start, end } = subTree(this.shape, index);
    const { leaves, life } = contentsOf(this, "This buffer");
    return new ShapedBuffer(this, shape, { leaves: leaves.slice(start, end), life });
  }
}

/** A `ShapedBuffer` that owns its memory, and gives it back to the allocator that it came from. */
export class ScopedShapedBuffer extends ShapedBuffer implements Disposable {
  /** Moves the part at `index` to an owner of its own. The other parts stay usable through `subShapedBuffer`. */
  takeSubTree(index: ShapeIndex): ScopedShapedBuffer {
    const part = this.subShapedBuffer(index);
    return scopedBuffer(this, part.shape, moveLeaves(part, "takeSubTree"));
  }

  /** Moves each element of a tuple to an owner of its own. */
  decomposeTuple(): ScopedShapedBuffer[] {
    const { shape } = this;
    if (shape.kind !== "tuple") throw invalidArgument(`decomposeTuple: expected a tuple, got ${formatShape(shape)}.`);
    const leaves = moveLeaves(this, "decomposeTuple");
    let end = 0;
    return shape.elements.map((element) => {
      const start = end;
      end += leafShapes(element).length;
      return scopedBuffer(this, element, leaves.slice(start, end));
    });
  }

  /** Frees the memory, once the runs that use it have ended. A second call does nothing. */
  dispose(): void {
    const held = contents.get(this);
    if (!held) return;
    held.life.disposed = true;
    for (const leaf of held.leaves) leaf.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

export const scopedBuffer = (
  placement: Placement,
  shape: Shape,
  leaves: readonly ResidentArray[],
): ScopedShapedBuffer => new ScopedShapedBuffer(placement, shape, { leaves, life: { disposed: false } });

function contentsOf(buffer: ShapedBuffer, place: string): Contents {
  const held = contents.get(buffer);
  if (!held) throw invalidArgument(`${place}: expected a ShapedBuffer. Make one with client.literalToShapedBuffer.`);
  if (held.life.disposed) throw new HloomError("FAILED_PRECONDITION", `${place} has been disposed.`);
  return held;
}

/** The buffer's arrays, depth first, if all are still there. */
export function liveLeaves(buffer: ShapedBuffer, place: string): readonly ResidentArray[] {
  const { leaves } = contentsOf(buffer, place);
  for (const leaf of leaves) leaf.memory(place);
  return leaves;
}

function moveLeaves(buffer: ShapedBuffer, method: string): ResidentArray[] {
  const leaves = liveLeaves(buffer, "This buffer");
  if (leaves.some((leaf) => leaf.isShared))
    throw new HloomError("FAILED_PRECONDITION", `${method}: a run is still using this buffer. Await it first.`);
  return leaves.map((leaf) => leaf.move("moved"));
}
