export const totals = { passed: 0, failed: 0 };

/** Tells whether it passed. */
export async function check(title, body) {
  const start = performance.now();
  try {
    await body();
    console.log(`ok      ${title} (${Math.round((performance.now() - start) / 1000)} s)`);
    totals.passed++;
    return true;
  } catch (error) {
    console.log(`FAILED  ${title}\n${error.message}`);
    totals.failed++;
    return false;
  }
}
