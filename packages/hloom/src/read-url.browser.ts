export { download as readUrl, downloadBlob as openUrl } from "./download.js";
