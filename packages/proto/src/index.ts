export { decodeMessage, encodeMessage } from "./codec.js";
export { type Int64, int64FromBigInt, int64ToBigInt, int64ToNumber } from "./int64.js";
