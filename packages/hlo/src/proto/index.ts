export { looksLikeHloProto } from "./detect.js";
export {
  decodeHloModule,
  decodeHloSnapshot,
  encodeHloModule,
  encodeHloProto,
  encodeHloSnapshot,
  type HloSnapshot,
} from "./messages.js";
