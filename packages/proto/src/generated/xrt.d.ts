import * as $protobuf from "protobufjs/minimal.js";
import type { xla as $xla } from "./xla.js";
import type { Long } from "protobufjs/minimal.js";
export namespace xrt {
    interface IDeviceAssignment extends xrt.DeviceAssignment.$Properties {
    }
    class DeviceAssignment {
        constructor(properties?: xrt.DeviceAssignment.$Properties);
        $unknowns?: Uint8Array[];
        computationDevices: xrt.DeviceAssignment.ComputationDevice.$Properties[];
        static encode(message: xrt.DeviceAssignment.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xrt.DeviceAssignment & xrt.DeviceAssignment.$Shape;
    }
    namespace DeviceAssignment {
        interface $Properties {
            computationDevices?: (xrt.DeviceAssignment.ComputationDevice.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = xrt.DeviceAssignment.$Properties;
        interface IComputationDevice extends xrt.DeviceAssignment.ComputationDevice.$Properties {
        }
        class ComputationDevice {
            constructor(properties?: xrt.DeviceAssignment.ComputationDevice.$Properties);
            $unknowns?: Uint8Array[];
            replicaDevices: xrt.DeviceAssignment.ComputationDevice.DeviceMeshCoordinates.$Properties[];
            static encode(message: xrt.DeviceAssignment.ComputationDevice.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xrt.DeviceAssignment.ComputationDevice & xrt.DeviceAssignment.ComputationDevice.$Shape;
        }
        namespace ComputationDevice {
            interface $Properties {
                replicaDevices?: (xrt.DeviceAssignment.ComputationDevice.DeviceMeshCoordinates.$Properties[]|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = xrt.DeviceAssignment.ComputationDevice.$Properties;
            interface IDeviceMeshCoordinates extends xrt.DeviceAssignment.ComputationDevice.DeviceMeshCoordinates.$Properties {
            }
            class DeviceMeshCoordinates {
                constructor(properties?: xrt.DeviceAssignment.ComputationDevice.DeviceMeshCoordinates.$Properties);
                $unknowns?: Uint8Array[];
                value: number[];
                static encode(message: xrt.DeviceAssignment.ComputationDevice.DeviceMeshCoordinates.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xrt.DeviceAssignment.ComputationDevice.DeviceMeshCoordinates & xrt.DeviceAssignment.ComputationDevice.DeviceMeshCoordinates.$Shape;
            }
            namespace DeviceMeshCoordinates {
                interface $Properties {
                    value?: (number[]|null);
                    $unknowns?: Uint8Array[];
                }
                type $Shape = xrt.DeviceAssignment.ComputationDevice.DeviceMeshCoordinates.$Properties;
            }
        }
    }
    interface IXLAComputationConfig extends xrt.XLAComputationConfig.$Properties {
    }
    class XLAComputationConfig {
        constructor(properties?: xrt.XLAComputationConfig.$Properties);
        $unknowns?: Uint8Array[];
        numReplicas: number;
        numCoresPerReplica: number;
        programShape?: ($xla.ProgramShapeProto.$Properties|null);
        perCoreProgramShape: $xla.ProgramShapeProto.$Properties[];
        deviceAssignment?: (xrt.DeviceAssignment.$Properties|null);
        static encode(message: xrt.XLAComputationConfig.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xrt.XLAComputationConfig & xrt.XLAComputationConfig.$Shape;
    }
    namespace XLAComputationConfig {
        interface $Properties {
            numReplicas?: (number|null);
            numCoresPerReplica?: (number|null);
            programShape?: ($xla.ProgramShapeProto.$Properties|null);
            perCoreProgramShape?: ($xla.ProgramShapeProto.$Properties[]|null);
            deviceAssignment?: (xrt.DeviceAssignment.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = xrt.XLAComputationConfig.$Properties;
    }
    interface IXLAComputation extends xrt.XLAComputation.$Properties {
    }
    class XLAComputation {
        constructor(properties?: xrt.XLAComputation.$Properties);
        $unknowns?: Uint8Array[];
        config?: (xrt.XLAComputationConfig.$Properties|null);
        hloSnapshot?: ($xla.HloSnapshot.$Properties|null);
        static encode(message: xrt.XLAComputation.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xrt.XLAComputation & xrt.XLAComputation.$Shape;
    }
    namespace XLAComputation {
        interface $Properties {
            config?: (xrt.XLAComputationConfig.$Properties|null);
            hloSnapshot?: ($xla.HloSnapshot.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          config?: xrt.XLAComputationConfig.$Shape|null;
          hloSnapshot?: $xla.HloSnapshot.$Shape|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface IXLAAllocation extends xrt.XLAAllocation.$Properties {
    }
    class XLAAllocation {
        constructor(properties?: xrt.XLAAllocation.$Properties);
        $unknowns?: Uint8Array[];
        value?: ($xla.LiteralProto.$Properties|null);
        static encode(message: xrt.XLAAllocation.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xrt.XLAAllocation & xrt.XLAAllocation.$Shape;
    }
    namespace XLAAllocation {
        interface $Properties {
            value?: ($xla.LiteralProto.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = xrt.XLAAllocation.$Properties;
    }
    interface IXLATupleNode extends xrt.XLATupleNode.$Properties {
    }
    class XLATupleNode {
        constructor(properties?: xrt.XLATupleNode.$Properties);
        $unknowns?: Uint8Array[];
        inputIndex: number;
        releaseInputHandle: boolean;
        tuples: xrt.XLATupleNode.$Properties[];
        static encode(message: xrt.XLATupleNode.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xrt.XLATupleNode & xrt.XLATupleNode.$Shape;
    }
    namespace XLATupleNode {
        interface $Properties {
            inputIndex?: (number|null);
            releaseInputHandle?: (boolean|null);
            tuples?: (xrt.XLATupleNode.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = xrt.XLATupleNode.$Properties;
    }
    interface IXRTExecutionConfig extends xrt.XRTExecutionConfig.$Properties {
    }
    class XRTExecutionConfig {
        constructor(properties?: xrt.XRTExecutionConfig.$Properties);
        $unknowns?: Uint8Array[];
        deviceOrdinal: number;
        coreIndexInReplica: number;
        executionInstanceKey: string;
        rngSeed: number;
        releaseInputHandles: boolean;
        releaseCompilationHandle: boolean;
        returnExplodedTuple: boolean;
        static encode(message: xrt.XRTExecutionConfig.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xrt.XRTExecutionConfig & xrt.XRTExecutionConfig.$Shape;
    }
    namespace XRTExecutionConfig {
        interface $Properties {
            deviceOrdinal?: (number|null);
            coreIndexInReplica?: (number|null);
            executionInstanceKey?: (string|null);
            rngSeed?: (number|null);
            releaseInputHandles?: (boolean|null);
            releaseCompilationHandle?: (boolean|null);
            returnExplodedTuple?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = xrt.XRTExecutionConfig.$Properties;
    }
    interface IXRTChainedExecuteConfig extends xrt.XRTChainedExecuteConfig.$Properties {
    }
    class XRTChainedExecuteConfig {
        constructor(properties?: xrt.XRTChainedExecuteConfig.$Properties);
        $unknowns?: Uint8Array[];
        rngSeed: number;
        coreIndexInReplica: number;
        executionInstanceKey: string;
        static encode(message: xrt.XRTChainedExecuteConfig.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xrt.XRTChainedExecuteConfig & xrt.XRTChainedExecuteConfig.$Shape;
    }
    namespace XRTChainedExecuteConfig {
        interface $Properties {
            rngSeed?: (number|null);
            coreIndexInReplica?: (number|null);
            executionInstanceKey?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = xrt.XRTChainedExecuteConfig.$Properties;
    }
    interface IXRTChainedExecuteOp extends xrt.XRTChainedExecuteOp.$Properties {
    }
    class XRTChainedExecuteOp {
        constructor(properties?: xrt.XRTChainedExecuteOp.$Properties);
        $unknowns?: Uint8Array[];
        outputs: xrt.XRTChainedExecuteOp.Output.$Properties[];
        inputs: xrt.XRTChainedExecuteOp.Input.$Properties[];
        dataHandle?: (number|Long|null);
        computationHandle?: (number|Long|null);
        opOneof?: ("dataHandle"|"computationHandle");
        static encode(message: xrt.XRTChainedExecuteOp.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xrt.XRTChainedExecuteOp & xrt.XRTChainedExecuteOp.$Shape;
    }
    namespace XRTChainedExecuteOp {
        interface $Properties {
            outputs?: (xrt.XRTChainedExecuteOp.Output.$Properties[]|null);
            inputs?: (xrt.XRTChainedExecuteOp.Input.$Properties[]|null);
            dataHandle?: (number|Long|null);
            computationHandle?: (number|Long|null);
            opOneof?: ("dataHandle"|"computationHandle");
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          outputs?: xrt.XRTChainedExecuteOp.Output.$Shape[]|null;
          inputs?: xrt.XRTChainedExecuteOp.Input.$Shape[]|null;
          dataHandle?: number|Long|null;
          computationHandle?: number|Long|null;
          $unknowns?: Uint8Array[];
        } & (
          ({ opOneof?: undefined; dataHandle?: null; computationHandle?: null }|{ opOneof?: "dataHandle"; dataHandle: number|Long; computationHandle?: null }|{ opOneof?: "computationHandle"; dataHandle?: null; computationHandle: number|Long })
        );
        interface IInput extends xrt.XRTChainedExecuteOp.Input.$Properties {
        }
        class Input {
            constructor(properties?: xrt.XRTChainedExecuteOp.Input.$Properties);
            $unknowns?: Uint8Array[];
            opIndex: (number|Long);
            outputIndex: (number|Long);
            static encode(message: xrt.XRTChainedExecuteOp.Input.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xrt.XRTChainedExecuteOp.Input & xrt.XRTChainedExecuteOp.Input.$Shape;
        }
        namespace Input {
            interface $Properties {
                opIndex?: (number|Long|null);
                outputIndex?: (number|Long|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = xrt.XRTChainedExecuteOp.Input.$Properties;
        }
        interface IOutput extends xrt.XRTChainedExecuteOp.Output.$Properties {
        }
        class Output {
            constructor(properties?: xrt.XRTChainedExecuteOp.Output.$Properties);
            $unknowns?: Uint8Array[];
            outputIndex: (number|Long);
            resultIndex: (number|Long);
            static encode(message: xrt.XRTChainedExecuteOp.Output.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xrt.XRTChainedExecuteOp.Output & xrt.XRTChainedExecuteOp.Output.$Shape;
        }
        namespace Output {
            interface $Properties {
                outputIndex?: (number|Long|null);
                resultIndex?: (number|Long|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = xrt.XRTChainedExecuteOp.Output.$Properties;
        }
    }
    interface IXRTChainedExecutePlan extends xrt.XRTChainedExecutePlan.$Properties {
    }
    class XRTChainedExecutePlan {
        constructor(properties?: xrt.XRTChainedExecutePlan.$Properties);
        $unknowns?: Uint8Array[];
        ops: xrt.XRTChainedExecuteOp.$Properties[];
        static encode(message: xrt.XRTChainedExecutePlan.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xrt.XRTChainedExecutePlan & xrt.XRTChainedExecutePlan.$Shape;
    }
    namespace XRTChainedExecutePlan {
        interface $Properties {
            ops?: (xrt.XRTChainedExecuteOp.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          ops?: xrt.XRTChainedExecuteOp.$Shape[]|null;
          $unknowns?: Uint8Array[];
        };
    }
}
