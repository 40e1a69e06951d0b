import { decodeMessage } from "@hloom/proto";
import { parseText, printText } from "@hloom/proto/text";
import { xla } from "@hloom/proto/xla";
import { mutateBytes } from "../mutators/bytes.js";
import { anyOf } from "../mutators/mutator.js";
import { mutateText } from "../mutators/text.js";
import { type Format, named, textOf, textSample } from "./format.js";
import { hloProto } from "./hlo.js";

const NAME = "xla.HloModuleProto";

export const textProto: Format = {
  samples: async (files) =>
    named(await hloProto.samples(files), /every-op/).map(({ name, bytes }) =>
      textSample(name, printText(NAME, xla.HloModuleProto, decodeMessage(NAME, xla.HloModuleProto, bytes))),
    ),
  mutate: anyOf(mutateText, mutateText, mutateBytes),
  read: (sample) => parseText(NAME, xla.HloModuleProto, textOf(sample)),
};
