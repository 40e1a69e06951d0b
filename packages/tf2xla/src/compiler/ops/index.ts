import type { CoreKernel } from "../node-context.js";
import { BASIC_KERNELS } from "./basic.js";
import { xlaCallModule } from "./call-module.js";
import { CONTROL_FLOW_KERNELS } from "./control-flow.js";
import { TABLE_KERNELS } from "./tables.js";
import { TENSOR_ARRAY_KERNELS } from "./tensor-array.js";
import { TENSOR_LIST_KERNELS } from "./tensor-list.js";
import { TRAINING_KERNELS } from "./training.js";
import { VARIABLE_KERNELS } from "./variables.js";

export { LIST_OVERLOADS } from "./tensor-list.js";

/** The ops that need more than tensors: handles, lists or functions. */
export const CORE_KERNELS: Readonly<Record<string, CoreKernel>> = {
  ...BASIC_KERNELS,
  ...CONTROL_FLOW_KERNELS,
  ...VARIABLE_KERNELS,
  ...TABLE_KERNELS,
  ...TRAINING_KERNELS,
  ...TENSOR_LIST_KERNELS,
  ...TENSOR_ARRAY_KERNELS,
  XlaCallModule: xlaCallModule,
};
