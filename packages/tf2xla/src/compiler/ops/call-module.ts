import type { Instruction, XlaOp } from "@hloom/hlo";
import { getTupleElement } from "@hloom/hlo/ops";
import { readStableHlo, type StableHloProgram } from "@hloom/stablehlo";
import { invalidArgument, unimplemented } from "@hloom/status";
import { textOf } from "../../graph/attr-value.js";
import type { Node } from "../../graph/node.js";
import type { CoreKernel, NodeContext } from "../node-context.js";

const programs = new WeakMap<Node, StableHloProgram>();

function readModule(context: NodeContext): StableHloProgram {
  if (context.stringsAttr("dim_args_spec").length > 0)
    throw unimplemented("dim_args_spec is from JAX before 0.4.6: export the model again with a later JAX");
  const bytes = context.node.attr("module", "string");
  const isBytecode = bytes[0] === 0x4d && bytes[1] === 0x4c;
  const platforms = context.stringsAttr("platforms").map((platform) => platform.toLowerCase());
  return readStableHlo(isBytecode ? bytes : textOf(bytes), { platforms });
}

/** Inlines the StableHLO that jax2tf and Keras on JAX embed, for the shapes of these inputs. */
export const xlaCallModule: CoreKernel = (context) => {
  const { builder, node } = context;
  const program = programs.get(node) ?? readModule(context);
  programs.set(node, program);
  const args = context.inputList("args");
  const types = (arrays: readonly { dtype: string }[]) => `(${arrays.map(({ dtype }) => dtype).join(", ")})`;
  if (types(args) !== types(program.inputs))
    throw invalidArgument(`expected the module's arguments, ${types(program.inputs)}, got ${types(args)}`);
  const { entry } = program.toHlo(args.map(({ dimensions }) => dimensions));

  const copies = new Map<Instruction, XlaOp>();
  const copyOf = (instruction: Instruction) => copies.get(instruction) as XlaOp;
  for (const instruction of entry.instructions) {
    const { name: _, shape, operands, metadata, backendConfig, ...op } = instruction;
    builder.setOpMetadata(metadata ?? { opType: node.op, opName: node.name });
    copies.set(
      instruction,
      op.opcode === "parameter"
        ? args[op.number]
        : builder.addInstruction(op, operands.map(copyOf), { shape, backendConfig }),
    );
  }
  const root = copyOf(entry.root);
  return root.shape.kind === "tuple" ? root.shape.elements.map((_, i) => getTupleElement(root, i)) : root;
};
