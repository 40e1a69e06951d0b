/**
 * `roots` and all that they depend on, each after its dependencies and otherwise in the order given. `onCycle` gets
 * the members of a cycle; if it returns, the edge that closes the cycle is ignored.
 */
export function postOrder<T>(
  roots: Iterable<T>,
  dependenciesOf: (item: T) => readonly T[],
  onCycle?: (cycle: T[]) => void,
): T[] {
  const order: T[] = [];
  const isDone = new Map<T, boolean>();
  const path: { item: T; dependencies: readonly T[]; next: number }[] = [];
  const visit = (item: T) => {
    const done = isDone.get(item);
    if (done === undefined) {
      isDone.set(item, false);
      path.push({ item, dependencies: dependenciesOf(item), next: 0 });
    } else if (!done && onCycle) {
      onCycle(path.slice(path.findIndex((step) => step.item === item)).map((step) => step.item));
    }
  };
  for (const root of roots) {
    visit(root);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      if (top.next < top.dependencies.length) visit(top.dependencies[top.next++]);
      else {
        isDone.set(top.item, true);
        order.push(top.item);
        path.pop();
      }
    }
  }
  return order;
}

/** `a, b, c and 4 more`. */
export function listNames(names: readonly string[], limit = 10): string {
  const more = names.length - limit;
  return `${names.slice(0, limit).join(", ")}${more > 0 ? ` and ${more} more` : ""}`;
}
