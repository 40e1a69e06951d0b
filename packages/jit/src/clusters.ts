// The entry `@hloom/jit/clusters`: runs a graph whose shapes depend on data. It imports no backend.
export { type ClusterHost, ClusterJit, type ClusterReport, type ClusterRunOptions } from "./clusters/cluster-jit.js";
