function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + Number(a[i] !== b[j])));
    row = next;
  }
  return row[b.length];
}

/** The name in `known` that is nearest to `name`, whatever the case, unless more than `share` of its letters would change. */
export function nearestName(name: string, known: Iterable<string>, share = 1 / 3): string | undefined {
  const typed = name.slice(0, 64).toLowerCase();
  let [nearest, least] = ["", Number.POSITIVE_INFINITY];
  for (const candidate of known) {
    const distance = editDistance(typed, candidate.toLowerCase());
    if (distance < least) [nearest, least] = [candidate, distance];
  }
  return least <= share * nearest.length ? nearest : undefined;
}
