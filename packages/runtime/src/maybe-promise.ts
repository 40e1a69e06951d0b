/** A result that is a promise only when a device had to be waited for. */
export type MaybePromise<T> = T | Promise<T>;

export function andThen<T, U>(value: MaybePromise<T>, next: (value: T) => MaybePromise<U>): MaybePromise<U> {
  return value instanceof Promise ? value.then(next) : next(value);
}

export function all<T>(values: MaybePromise<T>[]): MaybePromise<T[]> {
  return values.some((value) => value instanceof Promise) ? Promise.all(values) : (values as T[]);
}

/** Runs `cleanUp` once `action` has ended, and tells it whether that was by an error. */
export function withCleanUp<T>(action: () => MaybePromise<T>, cleanUp: (failed: boolean) => void): MaybePromise<T> {
  const fail = (error: unknown): never => {
    cleanUp(true);
    throw error;
  };
  const succeed = (value: T): T => {
    cleanUp(false);
    return value;
  };
  let result: MaybePromise<T>;
  try {
    result = action();
  } catch (error) {
    return fail(error);
  }
  return result instanceof Promise ? result.then(succeed, fail) : succeed(result);
}
