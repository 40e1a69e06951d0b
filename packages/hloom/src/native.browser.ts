import { HloomError } from "@hloom/status";

export const importNative = (): Promise<never> =>
  Promise.reject(new HloomError("UNAVAILABLE", "Native code cannot run in a page."));
