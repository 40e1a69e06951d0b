import { version } from "../package.json";

export const RELEASE = `hloom ${version}`;
