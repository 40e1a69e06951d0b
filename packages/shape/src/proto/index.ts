export { literalFromProto, literalToProto } from "./literal-proto.js";
export { shapeFromProto, shapeToProto } from "./shape-proto.js";
