import { instantiateKernels } from "./device/kernel-abi.js";
import { serveParent } from "./serve.node.js";

serveParent(instantiateKernels);
