export { download as readBytes, downloadBlob as openBlob } from "./download.js";
