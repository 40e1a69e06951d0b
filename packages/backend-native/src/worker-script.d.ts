/** The workers' whole script, which the build bundles. No bundler can leave a string behind. */
declare const script: string;
export default script;
