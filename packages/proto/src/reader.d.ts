import type { Reader } from "protobufjs/minimal.js";

declare const protobuf: { readonly Reader: typeof Reader };
export default protobuf;
