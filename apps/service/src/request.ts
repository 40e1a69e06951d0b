import type { IncomingMessage } from "node:http";

const MAX_BODY_BYTES = 4096;

/** The least and the greatest value of each field. hloom checks types and shapes, but not what makes sense. */
const RANGES = {
  spot: [1e-6, 1e6],
  strike: [0, 1e6],
  volatility: [0, 1],
  rate: [-0.5, 0.5],
  years: [1e-6, 5],
  seed: [0, 2 ** 31 - 1],
};

export type PriceRequest = Record<keyof typeof RANGES, number>;

export class HttpError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }
}

/** Counts the bytes as they come, since a body need not declare its length. */
export async function readJson(request: IncomingMessage): Promise<unknown> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES)
      throw new HttpError(413, `Expected a body of at most ${MAX_BODY_BYTES} bytes.`, { connection: "close" });
    chunks.push(chunk);
  }
  try {
    return JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)));
  } catch (error) {
    throw new HttpError(400, `The body is not JSON: ${(error as SyntaxError).message}`);
  }
}

export function checkRequest(body: unknown): PriceRequest {
  const names = Object.keys(RANGES).join(", ");
  if (typeof body !== "object" || body === null || Array.isArray(body))
    throw new HttpError(400, `Expected an object with ${names}.`);
  const fields: Record<string, unknown> = { seed: 0, ...body };
  for (const name of Object.keys(fields))
    if (!Object.hasOwn(RANGES, name)) throw new HttpError(400, `Unknown field "${name}". Expected ${names}.`);
  for (const [name, [least, greatest]] of Object.entries(RANGES)) {
    const value = fields[name];
    if (typeof value === "number" && value >= least && value <= greatest) continue;
    const found = typeof value === "number" ? value : (JSON.stringify(value) ?? "nothing");
    throw new HttpError(400, `${name}: expected a number from ${least} to ${greatest}, got ${found}.`);
  }
  if (!Number.isInteger(fields.seed)) throw new HttpError(400, `seed: expected a whole number, got ${fields.seed}.`);
  return fields as PriceRequest;
}
