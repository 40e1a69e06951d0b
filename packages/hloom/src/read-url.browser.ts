export { download as readUrl } from "./download.js";
