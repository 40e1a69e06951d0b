// For `node --import`: gives the process a software adapter when the machine has no other.
import { prepareAdapter } from "./gpu.mjs";

prepareAdapter();
