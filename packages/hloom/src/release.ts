import { version } from "../package.json";

/** Code that another release made is compiled again, so that it gets this one's fixes. */
export const RELEASE = `hloom ${version}`;
