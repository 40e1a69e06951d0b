/** The custom calls that become kernels. Each is also a host routine, so the interpreter can run a module that has them. */
import { type ComputationBuilder, dimensionsOf, dtypeOf, type Instruction } from "@hloom/hlo";
import { arrayShape, compatible, type DType, elementCount, leafShapes, type Shape, tupleShape } from "@hloom/shape";
import { setPlan } from "../kernel/plan.js";

export type FloatType = "f32" | "f64";

export interface Solve {
  readonly left: boolean;
  readonly lower: boolean;
  readonly transposed: boolean;
  readonly unitDiagonal: boolean;
}

export type Lapack =
  | { readonly kind: "geqrf" | "getrf" | "gtsv" | "orgqr" }
  | { readonly kind: "potrf"; readonly lower: boolean }
  | ({ readonly kind: "trsm"; readonly isAdjoint?: boolean } & Solve)
  | { readonly kind: "syevd"; readonly lower: boolean; readonly vectors: boolean }
  | { readonly kind: "gesdd"; readonly vectors: "none" | "thin" | "full" };

export type Routine = Lapack | { readonly kind: "dft" | "pivots_to_permutation" };

export type RoutineOf<Kind extends Routine["kind"]> = Routine & { readonly kind: Kind };

type Call = Instruction<"custom-call">;

/** The options of a LAPACK call, each a letter. Nothing if one is missing or has no meaning. */
function lettersOf(call: Call, allowed: Readonly<Record<string, string>>): Record<string, string> | undefined {
  const letters = Object.entries(allowed).map(([key, choices]) => {
    const code = new RegExp(`\\b${key}\\s*=\\s*(\\d+)`).exec(call.backendConfig ?? "")?.[1];
    return [key, [...choices].find((letter) => letter.charCodeAt(0) === Number(code))];
  });
  return letters.every(([, letter]) => letter) ? Object.fromEntries(letters) : undefined;
}

function readLapack(call: Call, name: string): Lapack | undefined {
  if (name === "geqrf" || name === "getrf" || name === "gtsv" || name === "orgqr") return { kind: name };
  if (name === "potrf") {
    const letters = lettersOf(call, { uplo: "LU" });
    return letters && { kind: name, lower: letters.uplo === "L" };
  }
  if (name === "syevd") {
    const letters = lettersOf(call, { uplo: "LU", mode: "NV" });
    return letters && { kind: name, lower: letters.uplo === "L", vectors: letters.mode === "V" };
  }
  if (name === "gesdd" || name === "gesvd") {
    const mode = lettersOf(call, { mode: "ASN" })?.mode;
    return mode ? { kind: "gesdd", vectors: mode === "A" ? "full" : mode === "S" ? "thin" : "none" } : undefined;
  }
  const letters = name === "trsm" ? lettersOf(call, { side: "LR", uplo: "LU", trans_x: "NTC", diag: "NU" }) : undefined;
  if (!letters) return undefined;
  const { side, uplo, trans_x: operation, diag } = letters;
  return {
    kind: "trsm",
    left: side === "L",
    lower: uplo === "L",
    transposed: operation !== "N",
    isAdjoint: operation === "C",
    unitDiagonal: diag === "U",
  };
}

/** The results that `routine` has for these operands; nothing if it cannot take them. */
function resultsOf(routine: Lapack, dtype: DType, operands: readonly (readonly number[])[]): Shape[] | undefined {
  if (routine.kind === "gtsv") {
    const sides = operands[3] ?? [];
    const isWellFormed =
      operands.length === 4 &&
      sides.length >= 2 &&
      operands.slice(0, 3).every((sizes) => `${sizes}` === `${sides.slice(0, -1)}`);
    return isWellFormed
      ? [...operands.map((sizes) => arrayShape(dtype, sizes)), arrayShape("s32", sides.slice(0, -2))]
      : undefined;
  }
  if (operands[0].length < 2) return undefined;
  const [batch, [m, n]] = [operands[0].slice(0, -2), operands[0].slice(-2)];
  const array = (type: DType, ...sizes: number[]): Shape => arrayShape(type, [...batch, ...sizes]);
  const [same, info, least] = [array(dtype, m, n), array("s32"), Math.min(m, n)];
  const second = operands[1]?.slice(batch.length) ?? [];
  const count = routine.kind === "trsm" || routine.kind === "orgqr" ? 2 : 1;
  if (operands.length !== count || operands.some((sizes) => `${sizes.slice(0, batch.length)}` !== `${batch}`))
    return undefined;
  switch (routine.kind) {
    case "potrf":
      return m === n ? [same, info] : undefined;
    case "trsm":
      return m === n && second.length === 2 && second[routine.left ? 0 : 1] === n
        ? [array(dtype, ...second)]
        : undefined;
    case "getrf":
      return [same, array("s32", least), info];
    case "geqrf":
      return [same, array(dtype, least)];
    case "orgqr":
      return second.length === 1 && second[0] <= n && n <= m ? [same] : undefined;
    case "syevd":
      return m === n ? [same, array(dtype, n), info] : undefined;
    case "gesdd": {
      const [columns, rows] = routine.vectors === "full" ? [m, n] : [least, least];
      return [same, array(dtype, least), array(dtype, m, columns), array(dtype, rows, n), info];
    }
  }
}

const LAPACK_TYPES: Readonly<Record<string, DType>> = { s: "f32", d: "f64", c: "c64", z: "c128" };

/** A LAPACK call on matrices that are not empty. One that is ill-formed is left to the host, which says what is wrong. */
export function lapackOf(call: Call): Lapack | undefined {
  const [, prefix, name] = /^lapack_([sdcz])(\w+)_ffi$/.exec(call.customCallTarget) ?? [];
  const [routine, dtype] = [name && readLapack(call, name), LAPACK_TYPES[prefix]] as const;
  const isFit = ({ shape }: Instruction): boolean =>
    shape.kind === "array" && shape.dtype === dtype && elementCount(shape.dimensions) > 0;
  if (!routine || call.operands.length === 0 || !call.operands.every(isFit)) return undefined;
  const expected = resultsOf(routine, dtype, call.operands.map(dimensionsOf));
  const found = call.shape.kind === "tuple" ? call.shape.elements : [call.shape];
  if (!expected || expected.length !== found.length) return undefined;
  // Singular vectors that are not computed may have any shape.
  const isIdle = (i: number): boolean =>
    routine.kind === "gesdd" && routine.vectors === "none" && (i === 2 || i === 3) && found[i].kind === "array";
  return found.every((shape, i) => isIdle(i) || compatible(shape, expected[i])) ? routine : undefined;
}

function configOf(routine: Routine): Record<string, string> {
  switch (routine.kind) {
    case "potrf":
      return { uplo: routine.lower ? "L" : "U" };
    case "trsm": {
      const { left, lower, transposed, unitDiagonal } = routine;
      return {
        side: left ? "L" : "R",
        uplo: lower ? "L" : "U",
        trans_x: transposed ? "T" : "N",
        diag: unitDiagonal ? "U" : "N",
      };
    }
    default:
      return {};
  }
}

/** Appends a call that will be a kernel, and gives its results. The shapes of a LAPACK routine's are inferred. */
export function callRoutine(
  builder: ComputationBuilder,
  routine: Exclude<Routine, { kind: "syevd" | "gesdd" }>,
  operands: readonly Instruction[],
  shapes?: readonly Shape[],
): Instruction[] {
  const dtype = dtypeOf(operands[0]);
  const results = shapes ?? resultsOf(routine as Lapack, dtype, operands.map(dimensionsOf)) ?? [];
  const customCallTarget = shapes
    ? `hloom_${routine.kind}`
    : `lapack_${dtype === "f32" ? "s" : "d"}${routine.kind}_ffi`;
  const shape = results.length === 1 ? results[0] : tupleShape(results);
  const call = builder.add({ opcode: "custom-call", customCallTarget }, operands, shape) as Call;
  const entries = Object.entries(configOf(routine)).map(([key, letter]) => `${key} = ${letter.charCodeAt(0)} : ui8`);
  call.backendConfig = `{${entries.join(", ")}}`;
  setPlan(call, routine);
  return shape.kind === "array" ? [call] : leafShapes(shape).map((_, i) => builder.getTupleElement(call, i));
}
