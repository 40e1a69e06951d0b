import { HloomError } from "hloom";

/** An error as plain data, which can leave a worker whole. */
export interface Failure {
  readonly code: string;
  readonly message: string;
}

export const failureOf = (error: unknown): Failure => ({
  code: error instanceof HloomError ? error.code : "INTERNAL",
  message: error instanceof Error ? error.message : String(error),
});
