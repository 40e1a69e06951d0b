import { cpuBackend } from "@hloom/backend-cpu";
import { webgpuBackend } from "@hloom/backend-webgpu";
import { type Backend, compileModule } from "@hloom/compiler";
import { type HloModule, OPCODES, type Opcode, parseHlo } from "@hloom/hlo";
import { evaluateModule } from "@hloom/interpreter";
import { ROUTINE_TARGETS } from "@hloom/linalg";
import { allThunks } from "@hloom/runtime";
import { asArray, DTYPES, type DType, dtypeKind, zeros } from "@hloom/shape";
import { HloomError, withContext } from "@hloom/status";
import { sampleModule } from "./samples.js";

const customCalls = { user: () => {} };

/** Tries a module, and tells whether the host does part of the work. */
type Trial = (module: HloModule) => Promise<boolean>;

const compiling =
  (backend: Backend): Trial =>
  async (module) =>
    allThunks((await compileModule(module, backend, { customCalls })).main.thunks).some(
      ({ kind }) => kind === "custom-call",
    );

const TRIALS: Record<string, Trial> = {
  interpreter: async (module) => {
    const args = module.entry.parameters().map(({ shape }) => zeros(asArray(shape).dtype, asArray(shape).dimensions));
    evaluateModule(module, args, { customCalls });
    return false;
  },
  cpu: compiling(cpuBackend()),
  webgpu: compiling(webgpuBackend({ maxStorageBuffers: 8, maxBindingBytes: 2 ** 27, subgroups: false })),
};

/** Nothing when `action` fails with `code`. Any other failure is a fault, and stops the page. */
async function unless<T>(code: string, context: string, action: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await action();
  } catch (error) {
    if (error instanceof HloomError && error.code === code) return undefined;
    throw withContext(context, error);
  }
}

function listTypes(dtypes: readonly DType[]): string {
  if (dtypes.length === DTYPES.length) return "all";
  const kinds = [...new Set(dtypes.map(dtypeKind))];
  return kinds
    .map((kind) => {
      const present = dtypes.filter((dtype) => dtypeKind(dtype) === kind);
      const absent = DTYPES.filter((dtype) => dtypeKind(dtype) === kind && !present.includes(dtype));
      if (absent.length === 0) return kind;
      return 2 * absent.length < present.length ? `${kind} (not ${absent.join(", ")})` : present.join(", ");
    })
    .join(", ");
}

async function rowOf(opcode: Opcode): Promise<string[]> {
  const modules = new Map<DType, HloModule>();
  for (const dtype of DTYPES) {
    const module = await unless("INVALID_ARGUMENT", `${opcode} on ${dtype}`, () =>
      parseHlo(sampleModule(opcode, dtype)),
    );
    if (module) modules.set(dtype, module);
  }
  if (modules.size === 0) parseHlo(sampleModule(opcode, "f32"));
  const row = [`\`${opcode}\``, listTypes([...modules.keys()])];
  for (const [backend, trial] of Object.entries(TRIALS)) {
    const refused: DType[] = [];
    const onHost: DType[] = [];
    for (const [dtype, module] of modules) {
      const usesHost = await unless("UNIMPLEMENTED", `${opcode} on ${dtype}, ${backend}`, () => trial(module));
      if (usesHost === undefined) refused.push(dtype);
      if (usesHost) onHost.push(dtype);
    }
    const isAllOnHost = onHost.length > 0 && onHost.length + refused.length === modules.size;
    const support = isAllOnHost ? "host" : onHost.length > 0 ? `yes (host for ${onHost.join(", ")})` : "yes";
    row.push(`${support}${refused.length > 0 ? `, but not ${refused.join(", ")}` : ""}`);
  }
  return row;
}

function table(header: readonly string[], rows: readonly string[][]): string {
  const widths = header.map((_, i) => Math.max(...[header, ...rows].map((row) => row[i].length)));
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(" | ")} |`;
  return [header, widths.map((width) => "-".repeat(width)), ...rows].map(line).join("\n");
}

export async function opsPage(): Promise<string> {
  const rows: string[][] = [];
  for (const opcode of OPCODES.toSorted()) rows.push(await rowOf(opcode));
  const kinds = [...new Set(DTYPES.map(dtypeKind))].map((kind) => [
    kind,
    DTYPES.filter((dtype) => dtypeKind(dtype) === kind).join(", "),
  ]);
  const routines = [
    ...new Set(ROUTINE_TARGETS.flatMap((target) => /^lapack_.(\w+)_ffi$/.exec(target)?.[1] ?? [])),
  ].sort();
  return `# Ops and dtypes

\`npm run docs:ops\` writes this page by giving each op, in each of hloom's dtypes that HLO allows for it, to each
backend. A test fails when it is out of date.
Whatever is not here is refused by name at compile time, as \`UNIMPLEMENTED\`.

## Dtypes

${table(["kind", "dtypes"], kinds)}

Each element takes at least a byte. A float that is too large for its type becomes infinity, or else NaN, or in the 4-bit and
6-bit types, which have neither, the largest value. XLA's 1-bit integers and StableHLO's quantized types are refused.

## HLO ops

"all" means all the dtypes above. "host" means that a JavaScript routine does the work, or seeds it; \`fn.report()\` lists
each such call. Collectives run over one replica.
[StableHLO and CHLO](../packages/stablehlo/README.md) are lowered to these ops.

${table(["op", "dtypes", ...Object.keys(TRIALS)], rows)}

## Custom calls

These LAPACK routines are built in, as \`lapack_<type><routine>_ffi\` for the types s, d, c and z that each has. For real
matrices, \`potrf\`, \`trsm\`, \`getrf\`, \`geqrf\`, \`orgqr\`, \`gtsv\`, \`syevd\`, \`gesdd\` and \`gesvd\` are
[compiled](architecture.md#linear-algebra-and-fft), as are the first two for complex ones. The rest run on the host. You can [add your own](from-jax.md#custom-calls).

${routines.map((routine) => `- \`${routine}\``).join("\n")}

\`cpu_csr_sparse_dense_ffi\`, the product of a \`BCSR\` matrix in JAX, runs there too.
`;
}
