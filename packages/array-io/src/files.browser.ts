export { download as readBytes, downloadBlob as openBlob } from "./download.js";

export const listFolder = async (_: URL): Promise<string[]> => [];
