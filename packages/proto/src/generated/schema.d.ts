import type { INamespace } from "protobufjs/light.js";
export const schema: INamespace;
