import { XlaOp } from "@hloom/hlo";
import { select, zerosLike } from "@hloom/hlo/ops";
import { compatible } from "@hloom/shape";
import { dynamicShape } from "../dynamic-shape.js";
import type { PartialShape } from "../kernels/context.js";
import { capacityOf, elementShapeOf, mergeShapes, pack } from "./lists.js";
import type { Tracer } from "./tracer.js";
import {
  describeValue,
  isList,
  isOptional,
  mapLeaves,
  type Optional,
  type TensorList,
  type Value,
  zipLeaves,
} from "./values.js";

function unifyLists(tracer: Tracer, lists: readonly TensorList[]): TensorList[] {
  const shape = lists.reduce<PartialShape>((known, list) => mergeShapes(known, elementShapeOf(list)), null);
  const capacity = lists.reduce((most, list) => Math.max(most, capacityOf(list)), 0);
  return lists.map((list) => pack(tracer, list, shape, capacity));
}

function unifyOptionals(tracer: Tracer, optionals: readonly Optional[], what: string): Optional[] {
  const columns = optionals
    .find(({ components }) => components)
    ?.components?.map((_, i) =>
      unify(
        tracer,
        optionals.map(({ components }) => components?.[i]),
        what,
      ),
    );
  return optionals.map((optional, row) => ({ ...optional, components: columns?.map((column) => column[row]) }));
}

/**
 * Gives one structure to the values that meet after a branch or at the top of a loop. One that is missing is never
 * read, and becomes zeros.
 */
export function unify(tracer: Tracer, values: readonly (Value | undefined)[], what: string): Value[] {
  const present = values.filter((value) => value !== undefined);
  const [first] = present;
  const fits = (value: Value) => {
    if (first instanceof XlaOp) return value instanceof XlaOp && compatible(first.shape, value.shape);
    if (isList(first)) return isList(value) && value.dtype === first.dtype;
    return isOptional(first) ? isOptional(value) : value === first;
  };
  const other = present.find((value) => !fits(value));
  if (other)
    throw dynamicShape(`expected ${what} to keep one shape, got ${describeValue(first)} and ${describeValue(other)}`);

  let unified = present;
  if (present.some((value) => value !== first)) {
    if (present.every(isList)) unified = unifyLists(tracer, present);
    else if (present.every(isOptional)) unified = unifyOptionals(tracer, present, what);
  }
  let next = 0;
  return values.map((value) => (value ? unified[next++] : mapLeaves(unified[0], zerosLike)));
}

export function selectValue(tracer: Tracer, predicate: XlaOp, onTrue: Value, onFalse: Value | undefined): Value {
  return zipLeaves(unify(tracer, [onTrue, onFalse], "the value of each branch"), ([a, b]) =>
    tracer.same(a, b) ? a : select(predicate, a, b),
  );
}
