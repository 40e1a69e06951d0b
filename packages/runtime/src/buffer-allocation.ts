/** Where an allocation's memory comes from, and how long it lives. */
export type AllocationRole =
  /** The caller's. A donated one may be overwritten, and may come back as a result. */
  | { readonly kind: "parameter"; readonly number: number; readonly donated: boolean }
  /** Uploaded once, at load. */
  | { readonly kind: "constant"; readonly bytes: Uint8Array }
  /** A result of the prepare programs, counted through all of them in order. */
  | { readonly kind: "prepared"; readonly index: number }
  /** Made for each run and handed to the caller. */
  | { readonly kind: "output" }
  /** A part of the arena, held for the length of a run. */
  | { readonly kind: "temp" };

export type BufferAllocation = AllocationRole & { readonly size: number };

/** A range of bytes in one of a program's allocations. */
export interface BufferSlice {
  /** An index into the program's allocations. */
  readonly allocation: number;
  readonly offset: number;
  readonly size: number;
}
