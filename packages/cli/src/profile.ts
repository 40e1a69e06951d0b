import { type Profile, profileToTrace } from "@hloom/runtime";
import { writeAtomically } from "./files.js";
import { counted, formatMilliseconds, formatTable, note } from "./format.js";

const THUNKS_LISTED = 15;

/** Writes the trace to `path`, and the dearest thunks to stderr. */
export async function showProfile(profile: Profile, path: string): Promise<void> {
  await writeAtomically(path, new TextEncoder().encode(profileToTrace(profile)));
  const { milliseconds, thunks, droppedEvents } = profile;
  const rows = thunks
    .slice(0, THUNKS_LISTED)
    .map(({ name, kind, calls, selfMilliseconds }) => [
      formatMilliseconds(selfMilliseconds),
      `${((100 * selfMilliseconds) / milliseconds).toFixed(1)}%`,
      calls,
      kind,
      name,
    ]);
  const table = formatTable([["self", "share", "calls", "kind", "name"], ...rows]);
  note(
    `${counted(thunks.length, "thunk")} ran in ${formatMilliseconds(milliseconds)}. Perfetto opens ${path}.\n${table}`,
  );
  if (droppedEvents > 0) note(`the trace leaves out the last ${counted(droppedEvents, "event")}.`);
}
