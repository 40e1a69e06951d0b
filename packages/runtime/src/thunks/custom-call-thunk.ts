import type { hloom } from "@hloom/proto/executable";
import { type ArrayShape, bytesOf, type HostArray, hostArrayFromBytes, zeros } from "@hloom/shape";
import { unlessAborted, withContext } from "@hloom/status";
import type { BufferSlice } from "../buffer-allocation.js";
import { all, andThen, type MaybePromise } from "../maybe-promise.js";
import {
  type AllocationSizes,
  checkSize,
  shapeFromProto,
  shapeToProto,
  sliceFromProto,
  sliceToProto,
} from "./proto-fields.js";
import { type ExecuteParams, readSlice, Thunk, ThunkInfo } from "./thunk.js";

export interface ShapedSlice {
  readonly slice: BufferSlice;
  readonly shape: ArrayShape;
}

/** Runs a JavaScript routine on the host: an FFT, a LAPACK call or a user's own. */
export class CustomCallThunk extends Thunk {
  readonly kind = "custom-call";

  constructor(
    info: ThunkInfo,
    readonly target: string,
    readonly config: string,
    readonly operands: readonly ShapedSlice[],
    readonly results: readonly ShapedSlice[],
    /** For a Python callback, its `path:line`, where the program has that. */
    readonly source = "",
  ) {
    super(info);
  }

  static fromProto(info: ThunkInfo, proto: hloom.ICustomCallThunkProto, allocations: AllocationSizes): CustomCallThunk {
    const read = (field: "operands" | "results") =>
      (proto[field] ?? []).map((shaped) => {
        const slice = sliceFromProto(field, shaped.slice, allocations);
        const shape = shapeFromProto(field, shaped.arrayShape);
        checkSize(field, shape, slice.size);
        return { slice, shape };
      });
    const { target, config, source } = proto;
    return new CustomCallThunk(info, target ?? "", config ?? "", read("operands"), read("results"), source ?? "");
  }

  override toProto(): hloom.IThunkProto {
    const { target, config, operands, results, source } = this;
    const write = ({ slice, shape }: ShapedSlice) => ({ slice: sliceToProto(slice), arrayShape: shapeToProto(shape) });
    const customCallThunk = {
      target,
      config,
      operands: operands.map(write),
      results: results.map(write),
      ...(source && { source }),
    };
    return { thunkInfo: ThunkInfo.toProto(this.info), customCallThunk };
  }

  execute(params: ExecuteParams): MaybePromise<void> {
    return andThen(all(this.operands.map(({ slice }) => readSlice(params, slice))), (bytes) => {
      const operands = this.operands.map(({ shape }, i) => hostArrayFromBytes(shape.dtype, shape.dimensions, bytes[i]));
      const results = this.results.map(({ shape }) => zeros(shape.dtype, shape.dimensions));
      return andThen(this.#call(params, operands, results), () => {
        for (const [i, { slice }] of this.results.entries()) {
          params.device.write(params.buffers[slice.allocation], slice.offset, bytesOf(results[i]));
        }
      });
    });
  }

  #call(
    { routines, signal, synchronous }: ExecuteParams,
    operands: HostArray[],
    results: HostArray[],
  ): MaybePromise<void> {
    const { target, config, source, info } = this;
    const place = () =>
      source ? `Python callback at ${source}` : `Custom call "${target}" at ${info.profileAnnotation}`;
    const fail = (error: unknown): never => {
      throw withContext(place(), error, "UNKNOWN");
    };
    try {
      const pending = routines[target](operands, results, config, { source, synchronous });
      return pending instanceof Promise ? unlessAborted(place(), signal, pending.catch(fail)) : undefined;
    } catch (error) {
      return fail(error);
    }
  }
}
