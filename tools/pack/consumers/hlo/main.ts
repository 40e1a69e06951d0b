import { type HloModule, parseHlo, printHlo, XlaBuilder } from "@hloom/hlo";
import { mul, parameter } from "@hloom/hlo/ops";
import { decodeHloModule, encodeHloModule } from "@hloom/hlo/proto";
import { arrayShape, formatShape } from "@hloom/shape";

const builder = new XlaBuilder("twice");
mul(parameter(builder, 0, arrayShape("f32", [3]), "x"), 2);

const module: HloModule = decodeHloModule(encodeHloModule(parseHlo(printHlo(builder.build().module))));
// This does not compile if the opcode is `any` or `string`.
const isTyped: string extends typeof module.entry.root.opcode ? never : true = true;
console.log(isTyped && module.entry.root.opcode, formatShape(module.entry.root.shape));
