export { literalFromProto, literalToProto } from "./literal-proto.js";
export { relayout } from "./relayout.js";
export { shapeFromProto, shapeToProto } from "./shape-proto.js";
