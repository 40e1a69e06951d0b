import { readFileSync } from "node:fs";
import { computationsPostOrder, type HloModule } from "@hloom/hlo";
import { evaluateModule } from "@hloom/interpreter";
import { flattenLiteral, type HostArray, hostArray } from "@hloom/shape";
import { HloomError } from "@hloom/status";
import { expect, onTestFinished, vi } from "vitest";
import {
  type FunctionDef,
  FunctionLibraryDefinition,
  Graph,
  graphToFunctionDef,
  type NodeDef,
  nodeDef,
  type OpenFile,
  readGraphDef,
  type TfProgram,
} from "../src/index.js";

export const f32 = (...values: number[]): HostArray => hostArray("f32", [values.length], values);
export const s32 = (...values: number[]): HostArray => hostArray("s32", [values.length], values);
export const int = (value: number): HostArray => hostArray("s32", [], [value]);
export const pred = (value: boolean): HostArray => hostArray("pred", [], [value]);

export const INT = { T: "s32" };
export const FLOAT = { T: "f32" };

export const constant = (name: string, value: HostArray, ...controls: string[]): NodeDef =>
  nodeDef(name, "Const", controls, { dtype: value.dtype, value });
export const placeholder = (name: string, dtype: string): NodeDef => nodeDef(name, "Placeholder", [], { dtype });

/** `args` map names to types, and `results` are edges with theirs. */
export function functionOf(
  name: string,
  args: Record<string, string>,
  body: readonly NodeDef[],
  results: readonly (readonly [string, string])[],
  callees: FunctionDef[] = [],
): FunctionDef {
  const nodes = [
    ...Object.entries(args).map(([arg, T], index) => nodeDef(arg, "_Arg", [], { T, index })),
    ...body,
    ...results.map(([edge, T], index) => nodeDef(`result${index}`, "_Retval", [edge], { T, index })),
  ];
  return graphToFunctionDef(new Graph(nodes, new FunctionLibraryDefinition({ function: callees })), name);
}

export const programOf = (node: NodeDef[], fetches: string[], functions: FunctionDef[] = []): Promise<TfProgram> =>
  readGraphDef({ node, library: { function: functions } }, { fetches });

export const hloFor = (program: TfProgram, ...args: HostArray[]): HloModule =>
  program.toHlo(args.map(({ shape }) => shape));

export const run = (program: TfProgram, ...args: HostArray[]): HostArray[] =>
  flattenLiteral(evaluateModule(hloFor(program, ...args), args));

export const instructionsOf = ({ entry }: HloModule) => computationsPostOrder(entry).flatMap((c) => c.instructions);
export const opcodesOf = (module: HloModule): string[] => instructionsOf(module).map(({ opcode }) => opcode);

/** The code and the message of a failure, in one string. */
export async function failureOf(work: () => unknown): Promise<string> {
  const error = await (async () => work())().then(
    () => "no error",
    (reason) => reason,
  );
  expect(error).toBeInstanceOf(HloomError);
  return `${error.code}: ${error.message}`;
}

/** Fills with the warnings of the rest of the test. */
export function warnings(): string[] {
  const heard: string[] = [];
  const spy = vi.spyOn(console, "warn").mockImplementation((message) => heard.push(message));
  onTestFinished(() => spy.mockRestore());
  return heard;
}

/** scripts/fixtures.py wrote these with TensorFlow. */
export const fixture = (path: string): Uint8Array =>
  new Uint8Array(readFileSync(new URL(`fixtures/${path}`, import.meta.url)));

export const INDEX = "variables/variables.index";
export const DATA = "variables/variables.data-00000-of-00001";

export const savedModel = (name: string): Map<string, Uint8Array> =>
  new Map(["saved_model.pb", INDEX, DATA].map((path) => [path, fixture(`${name}/${path}`)]));

export const opener =
  (files: ReadonlyMap<string, Uint8Array>): OpenFile =>
  async (path) => {
    const bytes = files.get(path);
    if (!bytes) throw new HloomError("NOT_FOUND", `There is no ${path}`);
    return new Blob([bytes as BlobPart]);
  };
