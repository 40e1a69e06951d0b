/** The worker's whole script for this platform, which the build bundles. No bundler can leave a string behind. */
declare const script: string;
export default script;
