import * as $protobuf from "protobufjs/minimal.js";
import type { Long } from "protobufjs/minimal.js";
export namespace hloom {
    interface IBufferAllocationSliceProto extends hloom.BufferAllocationSliceProto.$Properties {
    }
    class BufferAllocationSliceProto {
        constructor(properties?: hloom.BufferAllocationSliceProto.$Properties);
        $unknowns?: Uint8Array[];
        offset: (number|Long);
        size: (number|Long);
        bufferAllocationIndex: (number|Long);
        static encode(message: hloom.BufferAllocationSliceProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): hloom.BufferAllocationSliceProto & hloom.BufferAllocationSliceProto.$Shape;
    }
    namespace BufferAllocationSliceProto {
        interface $Properties {
            offset?: (number|Long|null);
            size?: (number|Long|null);
            bufferAllocationIndex?: (number|Long|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = hloom.BufferAllocationSliceProto.$Properties;
    }
    interface IArrayShapeProto extends hloom.ArrayShapeProto.$Properties {
    }
    class ArrayShapeProto {
        constructor(properties?: hloom.ArrayShapeProto.$Properties);
        $unknowns?: Uint8Array[];
        dtype: string;
        dimensions: (number|Long)[];
        static encode(message: hloom.ArrayShapeProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): hloom.ArrayShapeProto & hloom.ArrayShapeProto.$Shape;
    }
    namespace ArrayShapeProto {
        interface $Properties {
            dtype?: (string|null);
            dimensions?: ((number|Long)[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = hloom.ArrayShapeProto.$Properties;
    }
    interface IShapedSliceProto extends hloom.ShapedSliceProto.$Properties {
    }
    class ShapedSliceProto {
        constructor(properties?: hloom.ShapedSliceProto.$Properties);
        $unknowns?: Uint8Array[];
        slice?: (hloom.BufferAllocationSliceProto.$Properties|null);
        arrayShape?: (hloom.ArrayShapeProto.$Properties|null);
        static encode(message: hloom.ShapedSliceProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): hloom.ShapedSliceProto & hloom.ShapedSliceProto.$Shape;
    }
    namespace ShapedSliceProto {
        interface $Properties {
            slice?: (hloom.BufferAllocationSliceProto.$Properties|null);
            arrayShape?: (hloom.ArrayShapeProto.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = hloom.ShapedSliceProto.$Properties;
    }
    interface IThunkInfoProto extends hloom.ThunkInfoProto.$Properties {
    }
    class ThunkInfoProto {
        constructor(properties?: hloom.ThunkInfoProto.$Properties);
        $unknowns?: Uint8Array[];
        profileAnnotation: string;
        executionStreamId: (number|Long);
        static encode(message: hloom.ThunkInfoProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): hloom.ThunkInfoProto & hloom.ThunkInfoProto.$Shape;
    }
    namespace ThunkInfoProto {
        interface $Properties {
            profileAnnotation?: (string|null);
            executionStreamId?: (number|Long|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = hloom.ThunkInfoProto.$Properties;
    }
    interface ISequentialThunkProto extends hloom.SequentialThunkProto.$Properties {
    }
    class SequentialThunkProto {
        constructor(properties?: hloom.SequentialThunkProto.$Properties);
        $unknowns?: Uint8Array[];
        thunks: hloom.ThunkProto.$Properties[];
        static encode(message: hloom.SequentialThunkProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): hloom.SequentialThunkProto & hloom.SequentialThunkProto.$Shape;
    }
    namespace SequentialThunkProto {
        interface $Properties {
            thunks?: (hloom.ThunkProto.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          thunks?: hloom.ThunkProto.$Shape[]|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface IWhileThunkProto extends hloom.WhileThunkProto.$Properties {
    }
    class WhileThunkProto {
        constructor(properties?: hloom.WhileThunkProto.$Properties);
        $unknowns?: Uint8Array[];
        conditionResultBufferIndex?: (hloom.BufferAllocationSliceProto.$Properties|null);
        conditionThunkSequence?: (hloom.SequentialThunkProto.$Properties|null);
        bodyThunkSequence?: (hloom.SequentialThunkProto.$Properties|null);
        tripCount?: (number|Long|null);
        loop: string;
        static encode(message: hloom.WhileThunkProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): hloom.WhileThunkProto & hloom.WhileThunkProto.$Shape;
    }
    namespace WhileThunkProto {
        interface $Properties {
            conditionResultBufferIndex?: (hloom.BufferAllocationSliceProto.$Properties|null);
            conditionThunkSequence?: (hloom.SequentialThunkProto.$Properties|null);
            bodyThunkSequence?: (hloom.SequentialThunkProto.$Properties|null);
            tripCount?: (number|Long|null);
            loop?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          conditionResultBufferIndex?: hloom.BufferAllocationSliceProto.$Shape|null;
          conditionThunkSequence?: hloom.SequentialThunkProto.$Shape|null;
          bodyThunkSequence?: hloom.SequentialThunkProto.$Shape|null;
          tripCount?: number|Long|null;
          loop?: string|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface IConditionalThunkProto extends hloom.ConditionalThunkProto.$Properties {
    }
    class ConditionalThunkProto {
        constructor(properties?: hloom.ConditionalThunkProto.$Properties);
        $unknowns?: Uint8Array[];
        branchIndexBuffer?: (hloom.ShapedSliceProto.$Properties|null);
        branchThunks: hloom.SequentialThunkProto.$Properties[];
        static encode(message: hloom.ConditionalThunkProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): hloom.ConditionalThunkProto & hloom.ConditionalThunkProto.$Shape;
    }
    namespace ConditionalThunkProto {
        interface $Properties {
            branchIndexBuffer?: (hloom.ShapedSliceProto.$Properties|null);
            branchThunks?: (hloom.SequentialThunkProto.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          branchIndexBuffer?: hloom.ShapedSliceProto.$Shape|null;
          branchThunks?: hloom.SequentialThunkProto.$Shape[]|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface IKernelThunkProto extends hloom.KernelThunkProto.$Properties {
    }
    class KernelThunkProto {
        constructor(properties?: hloom.KernelThunkProto.$Properties);
        $unknowns?: Uint8Array[];
        kernel: (number|Long);
        args: hloom.BufferAllocationSliceProto.$Properties[];
        static encode(message: hloom.KernelThunkProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): hloom.KernelThunkProto & hloom.KernelThunkProto.$Shape;
    }
    namespace KernelThunkProto {
        interface $Properties {
            kernel?: (number|Long|null);
            args?: (hloom.BufferAllocationSliceProto.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = hloom.KernelThunkProto.$Properties;
    }
    interface ICopyThunkProto extends hloom.CopyThunkProto.$Properties {
    }
    class CopyThunkProto {
        constructor(properties?: hloom.CopyThunkProto.$Properties);
        $unknowns?: Uint8Array[];
        source?: (hloom.BufferAllocationSliceProto.$Properties|null);
        destination?: (hloom.BufferAllocationSliceProto.$Properties|null);
        static encode(message: hloom.CopyThunkProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): hloom.CopyThunkProto & hloom.CopyThunkProto.$Shape;
    }
    namespace CopyThunkProto {
        interface $Properties {
            source?: (hloom.BufferAllocationSliceProto.$Properties|null);
            destination?: (hloom.BufferAllocationSliceProto.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = hloom.CopyThunkProto.$Properties;
    }
    interface ICustomCallThunkProto extends hloom.CustomCallThunkProto.$Properties {
    }
    class CustomCallThunkProto {
        constructor(properties?: hloom.CustomCallThunkProto.$Properties);
        $unknowns?: Uint8Array[];
        target: string;
        config: string;
        operands: hloom.ShapedSliceProto.$Properties[];
        results: hloom.ShapedSliceProto.$Properties[];
        source: string;
        static encode(message: hloom.CustomCallThunkProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): hloom.CustomCallThunkProto & hloom.CustomCallThunkProto.$Shape;
    }
    namespace CustomCallThunkProto {
        interface $Properties {
            target?: (string|null);
            config?: (string|null);
            operands?: (hloom.ShapedSliceProto.$Properties[]|null);
            results?: (hloom.ShapedSliceProto.$Properties[]|null);
            source?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = hloom.CustomCallThunkProto.$Properties;
    }
    interface IUserThunkProto extends hloom.UserThunkProto.$Properties {
    }
    class UserThunkProto {
        constructor(properties?: hloom.UserThunkProto.$Properties);
        $unknowns?: Uint8Array[];
        kind: string;
        payload: Uint8Array;
        static encode(message: hloom.UserThunkProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): hloom.UserThunkProto & hloom.UserThunkProto.$Shape;
    }
    namespace UserThunkProto {
        interface $Properties {
            kind?: (string|null);
            payload?: (Uint8Array|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = hloom.UserThunkProto.$Properties;
    }
    interface IThunkProto extends hloom.ThunkProto.$Properties {
    }
    class ThunkProto {
        constructor(properties?: hloom.ThunkProto.$Properties);
        $unknowns?: Uint8Array[];
        thunkInfo?: (hloom.ThunkInfoProto.$Properties|null);
        sequentialThunk?: (hloom.SequentialThunkProto.$Properties|null);
        conditionalThunk?: (hloom.ConditionalThunkProto.$Properties|null);
        whileThunk?: (hloom.WhileThunkProto.$Properties|null);
        kernelThunk?: (hloom.KernelThunkProto.$Properties|null);
        copyThunk?: (hloom.CopyThunkProto.$Properties|null);
        customCallThunk?: (hloom.CustomCallThunkProto.$Properties|null);
        userThunk?: (hloom.UserThunkProto.$Properties|null);
        impl?: ("sequentialThunk"|"conditionalThunk"|"whileThunk"|"kernelThunk"|"copyThunk"|"customCallThunk"|"userThunk");
        static encode(message: hloom.ThunkProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): hloom.ThunkProto & hloom.ThunkProto.$Shape;
    }
    namespace ThunkProto {
        interface $Properties {
            thunkInfo?: (hloom.ThunkInfoProto.$Properties|null);
            sequentialThunk?: (hloom.SequentialThunkProto.$Properties|null);
            conditionalThunk?: (hloom.ConditionalThunkProto.$Properties|null);
            whileThunk?: (hloom.WhileThunkProto.$Properties|null);
            kernelThunk?: (hloom.KernelThunkProto.$Properties|null);
            copyThunk?: (hloom.CopyThunkProto.$Properties|null);
            customCallThunk?: (hloom.CustomCallThunkProto.$Properties|null);
            userThunk?: (hloom.UserThunkProto.$Properties|null);
            impl?: ("sequentialThunk"|"conditionalThunk"|"whileThunk"|"kernelThunk"|"copyThunk"|"customCallThunk"|"userThunk");
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          thunkInfo?: hloom.ThunkInfoProto.$Shape|null;
          sequentialThunk?: hloom.SequentialThunkProto.$Shape|null;
          conditionalThunk?: hloom.ConditionalThunkProto.$Shape|null;
          whileThunk?: hloom.WhileThunkProto.$Shape|null;
          kernelThunk?: hloom.KernelThunkProto.$Shape|null;
          copyThunk?: hloom.CopyThunkProto.$Shape|null;
          customCallThunk?: hloom.CustomCallThunkProto.$Shape|null;
          userThunk?: hloom.UserThunkProto.$Shape|null;
          $unknowns?: Uint8Array[];
        } & (
          ({ impl?: undefined; sequentialThunk?: null; conditionalThunk?: null; whileThunk?: null; kernelThunk?: null; copyThunk?: null; customCallThunk?: null; userThunk?: null }|{ impl?: "sequentialThunk"; sequentialThunk: hloom.SequentialThunkProto.$Shape; conditionalThunk?: null; whileThunk?: null; kernelThunk?: null; copyThunk?: null; customCallThunk?: null; userThunk?: null }|{ impl?: "conditionalThunk"; sequentialThunk?: null; conditionalThunk: hloom.ConditionalThunkProto.$Shape; whileThunk?: null; kernelThunk?: null; copyThunk?: null; customCallThunk?: null; userThunk?: null }|{ impl?: "whileThunk"; sequentialThunk?: null; conditionalThunk?: null; whileThunk: hloom.WhileThunkProto.$Shape; kernelThunk?: null; copyThunk?: null; customCallThunk?: null; userThunk?: null }|{ impl?: "kernelThunk"; sequentialThunk?: null; conditionalThunk?: null; whileThunk?: null; kernelThunk: hloom.KernelThunkProto.$Shape; copyThunk?: null; customCallThunk?: null; userThunk?: null }|{ impl?: "copyThunk"; sequentialThunk?: null; conditionalThunk?: null; whileThunk?: null; kernelThunk?: null; copyThunk: hloom.CopyThunkProto.$Shape; customCallThunk?: null; userThunk?: null }|{ impl?: "customCallThunk"; sequentialThunk?: null; conditionalThunk?: null; whileThunk?: null; kernelThunk?: null; copyThunk?: null; customCallThunk: hloom.CustomCallThunkProto.$Shape; userThunk?: null }|{ impl?: "userThunk"; sequentialThunk?: null; conditionalThunk?: null; whileThunk?: null; kernelThunk?: null; copyThunk?: null; customCallThunk?: null; userThunk: hloom.UserThunkProto.$Shape })
        );
    }
    interface IPortProto extends hloom.PortProto.$Properties {
    }
    class PortProto {
        constructor(properties?: hloom.PortProto.$Properties);
        $unknowns?: Uint8Array[];
        name: string;
        shape?: (hloom.ArrayShapeProto.$Properties|null);
        static encode(message: hloom.PortProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): hloom.PortProto & hloom.PortProto.$Shape;
    }
    namespace PortProto {
        interface $Properties {
            name?: (string|null);
            shape?: (hloom.ArrayShapeProto.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = hloom.PortProto.$Properties;
    }
    interface IBufferAllocationProto extends hloom.BufferAllocationProto.$Properties {
    }
    class BufferAllocationProto {
        constructor(properties?: hloom.BufferAllocationProto.$Properties);
        $unknowns?: Uint8Array[];
        kind: hloom.BufferAllocationProto.Kind;
        size: (number|Long);
        index: (number|Long);
        static encode(message: hloom.BufferAllocationProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): hloom.BufferAllocationProto & hloom.BufferAllocationProto.$Shape;
    }
    namespace BufferAllocationProto {
        interface $Properties {
            kind?: (hloom.BufferAllocationProto.Kind|null);
            size?: (number|Long|null);
            index?: (number|Long|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = hloom.BufferAllocationProto.$Properties;
        enum Kind {
            UNSPECIFIED = 0,
            PARAMETER = 1,
            DONATED_PARAMETER = 2,
            CONSTANT = 3,
            PREPARED = 4,
            OUTPUT = 5,
            TEMP = 6
        }
    }
    interface IProgramProto extends hloom.ProgramProto.$Properties {
    }
    class ProgramProto {
        constructor(properties?: hloom.ProgramProto.$Properties);
        $unknowns?: Uint8Array[];
        allocations: hloom.BufferAllocationProto.$Properties[];
        thunks?: (hloom.ThunkProto.$Properties|null);
        results: (number|Long)[];
        static encode(message: hloom.ProgramProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): hloom.ProgramProto & hloom.ProgramProto.$Shape;
    }
    namespace ProgramProto {
        interface $Properties {
            allocations?: (hloom.BufferAllocationProto.$Properties[]|null);
            thunks?: (hloom.ThunkProto.$Properties|null);
            results?: ((number|Long)[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          allocations?: hloom.BufferAllocationProto.$Shape[]|null;
          thunks?: hloom.ThunkProto.$Shape|null;
          results?: (number|Long)[]|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface IKernelLaunchProto extends hloom.KernelLaunchProto.$Properties {
    }
    class KernelLaunchProto {
        constructor(properties?: hloom.KernelLaunchProto.$Properties);
        $unknowns?: Uint8Array[];
        taskCount: (number|Long);
        scratchBytes: (number|Long);
        static encode(message: hloom.KernelLaunchProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): hloom.KernelLaunchProto & hloom.KernelLaunchProto.$Shape;
    }
    namespace KernelLaunchProto {
        interface $Properties {
            taskCount?: (number|Long|null);
            scratchBytes?: (number|Long|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = hloom.KernelLaunchProto.$Properties;
    }
    interface ICompiledProto extends hloom.CompiledProto.$Properties {
    }
    class CompiledProto {
        constructor(properties?: hloom.CompiledProto.$Properties);
        $unknowns?: Uint8Array[];
        codeBlob: (number|Long);
        kernels: hloom.KernelLaunchProto.$Properties[];
        prepare: hloom.ProgramProto.$Properties[];
        main?: (hloom.ProgramProto.$Properties|null);
        static encode(message: hloom.CompiledProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): hloom.CompiledProto & hloom.CompiledProto.$Shape;
    }
    namespace CompiledProto {
        interface $Properties {
            codeBlob?: (number|Long|null);
            kernels?: (hloom.KernelLaunchProto.$Properties[]|null);
            prepare?: (hloom.ProgramProto.$Properties[]|null);
            main?: (hloom.ProgramProto.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          codeBlob?: number|Long|null;
          kernels?: hloom.KernelLaunchProto.$Shape[]|null;
          prepare?: hloom.ProgramProto.$Shape[]|null;
          main?: hloom.ProgramProto.$Shape|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface IRequirementProto extends hloom.RequirementProto.$Properties {
    }
    class RequirementProto {
        constructor(properties?: hloom.RequirementProto.$Properties);
        $unknowns?: Uint8Array[];
        name: string;
        least: (number|Long);
        static encode(message: hloom.RequirementProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): hloom.RequirementProto & hloom.RequirementProto.$Shape;
    }
    namespace RequirementProto {
        interface $Properties {
            name?: (string|null);
            least?: (number|Long|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = hloom.RequirementProto.$Properties;
    }
    interface ISourceProto extends hloom.SourceProto.$Properties {
    }
    class SourceProto {
        constructor(properties?: hloom.SourceProto.$Properties);
        $unknowns?: Uint8Array[];
        hloBlob: (number|Long);
        constantBlobs: (number|Long)[];
        static encode(message: hloom.SourceProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): hloom.SourceProto & hloom.SourceProto.$Shape;
    }
    namespace SourceProto {
        interface $Properties {
            hloBlob?: (number|Long|null);
            constantBlobs?: ((number|Long)[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = hloom.SourceProto.$Properties;
    }
    interface ISavedExecutableProto extends hloom.SavedExecutableProto.$Properties {
    }
    class SavedExecutableProto {
        constructor(properties?: hloom.SavedExecutableProto.$Properties);
        $unknowns?: Uint8Array[];
        name: string;
        inputs: hloom.PortProto.$Properties[];
        outputs: hloom.PortProto.$Properties[];
        platform: string;
        kernelAbiVersion: (number|Long);
        requirements: hloom.RequirementProto.$Properties[];
        producer: string;
        blobSizes: (number|Long)[];
        compiledBlob: (number|Long);
        source?: (hloom.SourceProto.$Properties|null);
        static encode(message: hloom.SavedExecutableProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): hloom.SavedExecutableProto & hloom.SavedExecutableProto.$Shape;
    }
    namespace SavedExecutableProto {
        interface $Properties {
            name?: (string|null);
            inputs?: (hloom.PortProto.$Properties[]|null);
            outputs?: (hloom.PortProto.$Properties[]|null);
            platform?: (string|null);
            kernelAbiVersion?: (number|Long|null);
            requirements?: (hloom.RequirementProto.$Properties[]|null);
            producer?: (string|null);
            blobSizes?: ((number|Long)[]|null);
            compiledBlob?: (number|Long|null);
            source?: (hloom.SourceProto.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = hloom.SavedExecutableProto.$Properties;
    }
}
