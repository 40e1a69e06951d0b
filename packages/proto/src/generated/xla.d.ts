import * as $protobuf from "protobufjs/minimal.js";
import type { Long } from "protobufjs/minimal.js";
export namespace xla {
    enum CustomCallApiVersion {
        API_VERSION_UNSPECIFIED = 0,
        API_VERSION_ORIGINAL = 1,
        API_VERSION_STATUS_RETURNING = 2,
        API_VERSION_STATUS_RETURNING_UNIFIED = 3,
        API_VERSION_TYPED_FFI = 4
    }
    enum Kind {
        UNDEFINED_ALIAS = 0,
        MAY_ALIAS = 1,
        MUST_ALIAS = 2
    }
    interface IHloInstructionProto extends xla.HloInstructionProto.$Properties {
    }
    class HloInstructionProto {
        constructor(properties?: xla.HloInstructionProto.$Properties);
        $unknowns?: Uint8Array[];
        name: string;
        opcode: string;
        shape?: (xla.ShapeProto.$Properties|null);
        metadata?: (xla.OpMetadata.$Properties|null);
        literal?: (xla.LiteralProto.$Properties|null);
        parameterNumber: (number|Long);
        fusionKind: string;
        tupleIndex: (number|Long);
        dimensions: (number|Long)[];
        window?: (xla.Window.$Properties|null);
        convolutionDimensionNumbers?: (xla.ConvolutionDimensionNumbers.$Properties|null);
        sliceDimensions: xla.HloInstructionProto.SliceDimensions.$Properties[];
        exponentBits: number;
        mantissaBits: number;
        dynamicSliceSizes: (number|Long)[];
        paddingConfig?: (xla.PaddingConfig.$Properties|null);
        distribution: xla.RandomDistribution;
        epsilon: number;
        featureIndex: (number|Long);
        channelId: (number|Long);
        customCallTarget: string;
        dotDimensionNumbers?: (xla.DotDimensionNumbers.$Properties|null);
        fftType: xla.FftType;
        fftLength: (number|Long)[];
        gatherDimensionNumbers?: (xla.GatherDimensionNumbers.$Properties|null);
        gatherSliceSizes: (number|Long)[];
        id: (number|Long);
        operandIds: (number|Long)[];
        calledComputationIds: (number|Long)[];
        backendConfig: Uint8Array;
        scatterDimensionNumbers?: (xla.ScatterDimensionNumbers.$Properties|null);
        replicaGroups: xla.ReplicaGroup.$Properties[];
        featureGroupCount: (number|Long);
        precisionConfig?: (xla.PrecisionConfig.$Properties|null);
        sourceTargetPairs: xla.SourceTarget.$Properties[];
        constrainLayout: boolean;
        operandShapesWithLayout: xla.ShapeProto.$Properties[];
        batchGroupCount: (number|Long);
        triangularSolveOptions?: (xla.TriangularSolveOptions.$Properties|null);
        isStable: boolean;
        choleskyOptions?: (xla.CholeskyOptions.$Properties|null);
        comparisonDirection: string;
        customCallHasSideEffect: boolean;
        indicesAreSorted: boolean;
        uniqueIndices: boolean;
        rngAlgorithm: xla.RandomAlgorithm;
        useGlobalDeviceIds: boolean;
        comparisonType: string;
        outputOperandAliasing: xla.OutputOperandAliasing.$Properties[];
        customCallApiVersion: xla.CustomCallApiVersion;
        k: (number|Long);
        largest: boolean;
        collectiveDeviceList?: (xla.CollectiveDeviceListProto.$Properties|null);
        iotaCollectiveDeviceList?: (xla.IotaReplicaGroupListProto.$Properties|null);
        meshAxesReplicaGroupList?: (xla.MeshAxesReplicaGroupListProto.$Properties|null);
        replicaGroupList?: ("collectiveDeviceList"|"iotaCollectiveDeviceList"|"meshAxesReplicaGroupList");
        static encode(message: xla.HloInstructionProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.HloInstructionProto & xla.HloInstructionProto.$Shape;
    }
    namespace HloInstructionProto {
        interface $Properties {
            name?: (string|null);
            opcode?: (string|null);
            shape?: (xla.ShapeProto.$Properties|null);
            metadata?: (xla.OpMetadata.$Properties|null);
            literal?: (xla.LiteralProto.$Properties|null);
            parameterNumber?: (number|Long|null);
            fusionKind?: (string|null);
            tupleIndex?: (number|Long|null);
            dimensions?: ((number|Long)[]|null);
            window?: (xla.Window.$Properties|null);
            convolutionDimensionNumbers?: (xla.ConvolutionDimensionNumbers.$Properties|null);
            sliceDimensions?: (xla.HloInstructionProto.SliceDimensions.$Properties[]|null);
            exponentBits?: (number|null);
            mantissaBits?: (number|null);
            dynamicSliceSizes?: ((number|Long)[]|null);
            paddingConfig?: (xla.PaddingConfig.$Properties|null);
            distribution?: (xla.RandomDistribution|null);
            epsilon?: (number|null);
            featureIndex?: (number|Long|null);
            channelId?: (number|Long|null);
            customCallTarget?: (string|null);
            dotDimensionNumbers?: (xla.DotDimensionNumbers.$Properties|null);
            fftType?: (xla.FftType|null);
            fftLength?: ((number|Long)[]|null);
            gatherDimensionNumbers?: (xla.GatherDimensionNumbers.$Properties|null);
            gatherSliceSizes?: ((number|Long)[]|null);
            id?: (number|Long|null);
            operandIds?: ((number|Long)[]|null);
            calledComputationIds?: ((number|Long)[]|null);
            backendConfig?: (Uint8Array|null);
            scatterDimensionNumbers?: (xla.ScatterDimensionNumbers.$Properties|null);
            replicaGroups?: (xla.ReplicaGroup.$Properties[]|null);
            featureGroupCount?: (number|Long|null);
            precisionConfig?: (xla.PrecisionConfig.$Properties|null);
            sourceTargetPairs?: (xla.SourceTarget.$Properties[]|null);
            constrainLayout?: (boolean|null);
            operandShapesWithLayout?: (xla.ShapeProto.$Properties[]|null);
            batchGroupCount?: (number|Long|null);
            triangularSolveOptions?: (xla.TriangularSolveOptions.$Properties|null);
            isStable?: (boolean|null);
            choleskyOptions?: (xla.CholeskyOptions.$Properties|null);
            comparisonDirection?: (string|null);
            customCallHasSideEffect?: (boolean|null);
            indicesAreSorted?: (boolean|null);
            uniqueIndices?: (boolean|null);
            rngAlgorithm?: (xla.RandomAlgorithm|null);
            useGlobalDeviceIds?: (boolean|null);
            comparisonType?: (string|null);
            outputOperandAliasing?: (xla.OutputOperandAliasing.$Properties[]|null);
            customCallApiVersion?: (xla.CustomCallApiVersion|null);
            k?: (number|Long|null);
            largest?: (boolean|null);
            collectiveDeviceList?: (xla.CollectiveDeviceListProto.$Properties|null);
            iotaCollectiveDeviceList?: (xla.IotaReplicaGroupListProto.$Properties|null);
            meshAxesReplicaGroupList?: (xla.MeshAxesReplicaGroupListProto.$Properties|null);
            replicaGroupList?: ("collectiveDeviceList"|"iotaCollectiveDeviceList"|"meshAxesReplicaGroupList");
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          name?: string|null;
          opcode?: string|null;
          shape?: xla.ShapeProto.$Shape|null;
          metadata?: xla.OpMetadata.$Shape|null;
          literal?: xla.LiteralProto.$Shape|null;
          parameterNumber?: number|Long|null;
          fusionKind?: string|null;
          tupleIndex?: number|Long|null;
          dimensions?: (number|Long)[]|null;
          window?: xla.Window.$Shape|null;
          convolutionDimensionNumbers?: xla.ConvolutionDimensionNumbers.$Shape|null;
          sliceDimensions?: xla.HloInstructionProto.SliceDimensions.$Shape[]|null;
          exponentBits?: number|null;
          mantissaBits?: number|null;
          dynamicSliceSizes?: (number|Long)[]|null;
          paddingConfig?: xla.PaddingConfig.$Shape|null;
          distribution?: xla.RandomDistribution|null;
          epsilon?: number|null;
          featureIndex?: number|Long|null;
          channelId?: number|Long|null;
          customCallTarget?: string|null;
          dotDimensionNumbers?: xla.DotDimensionNumbers.$Shape|null;
          fftType?: xla.FftType|null;
          fftLength?: (number|Long)[]|null;
          gatherDimensionNumbers?: xla.GatherDimensionNumbers.$Shape|null;
          gatherSliceSizes?: (number|Long)[]|null;
          id?: number|Long|null;
          operandIds?: (number|Long)[]|null;
          calledComputationIds?: (number|Long)[]|null;
          backendConfig?: Uint8Array|null;
          scatterDimensionNumbers?: xla.ScatterDimensionNumbers.$Shape|null;
          replicaGroups?: xla.ReplicaGroup.$Shape[]|null;
          featureGroupCount?: number|Long|null;
          precisionConfig?: xla.PrecisionConfig.$Shape|null;
          sourceTargetPairs?: xla.SourceTarget.$Shape[]|null;
          constrainLayout?: boolean|null;
          operandShapesWithLayout?: xla.ShapeProto.$Shape[]|null;
          batchGroupCount?: number|Long|null;
          triangularSolveOptions?: xla.TriangularSolveOptions.$Shape|null;
          isStable?: boolean|null;
          choleskyOptions?: xla.CholeskyOptions.$Shape|null;
          comparisonDirection?: string|null;
          customCallHasSideEffect?: boolean|null;
          indicesAreSorted?: boolean|null;
          uniqueIndices?: boolean|null;
          rngAlgorithm?: xla.RandomAlgorithm|null;
          useGlobalDeviceIds?: boolean|null;
          comparisonType?: string|null;
          outputOperandAliasing?: xla.OutputOperandAliasing.$Shape[]|null;
          customCallApiVersion?: xla.CustomCallApiVersion|null;
          k?: number|Long|null;
          largest?: boolean|null;
          collectiveDeviceList?: xla.CollectiveDeviceListProto.$Shape|null;
          iotaCollectiveDeviceList?: xla.IotaReplicaGroupListProto.$Shape|null;
          meshAxesReplicaGroupList?: xla.MeshAxesReplicaGroupListProto.$Shape|null;
          $unknowns?: Uint8Array[];
        } & (
          ({ replicaGroupList?: undefined; collectiveDeviceList?: null; iotaCollectiveDeviceList?: null; meshAxesReplicaGroupList?: null }|{ replicaGroupList?: "collectiveDeviceList"; collectiveDeviceList: xla.CollectiveDeviceListProto.$Shape; iotaCollectiveDeviceList?: null; meshAxesReplicaGroupList?: null }|{ replicaGroupList?: "iotaCollectiveDeviceList"; collectiveDeviceList?: null; iotaCollectiveDeviceList: xla.IotaReplicaGroupListProto.$Shape; meshAxesReplicaGroupList?: null }|{ replicaGroupList?: "meshAxesReplicaGroupList"; collectiveDeviceList?: null; iotaCollectiveDeviceList?: null; meshAxesReplicaGroupList: xla.MeshAxesReplicaGroupListProto.$Shape })
        );
        interface ISliceDimensions extends xla.HloInstructionProto.SliceDimensions.$Properties {
        }
        class SliceDimensions {
            constructor(properties?: xla.HloInstructionProto.SliceDimensions.$Properties);
            $unknowns?: Uint8Array[];
            start: (number|Long);
            limit: (number|Long);
            stride: (number|Long);
            static encode(message: xla.HloInstructionProto.SliceDimensions.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.HloInstructionProto.SliceDimensions & xla.HloInstructionProto.SliceDimensions.$Shape;
        }
        namespace SliceDimensions {
            interface $Properties {
                start?: (number|Long|null);
                limit?: (number|Long|null);
                stride?: (number|Long|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = xla.HloInstructionProto.SliceDimensions.$Properties;
        }
    }
    interface IHloComputationProto extends xla.HloComputationProto.$Properties {
    }
    class HloComputationProto {
        constructor(properties?: xla.HloComputationProto.$Properties);
        $unknowns?: Uint8Array[];
        name: string;
        instructions: xla.HloInstructionProto.$Properties[];
        programShape?: (xla.ProgramShapeProto.$Properties|null);
        id: (number|Long);
        rootId: (number|Long);
        isFusionComputation: boolean;
        static encode(message: xla.HloComputationProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.HloComputationProto & xla.HloComputationProto.$Shape;
    }
    namespace HloComputationProto {
        interface $Properties {
            name?: (string|null);
            instructions?: (xla.HloInstructionProto.$Properties[]|null);
            programShape?: (xla.ProgramShapeProto.$Properties|null);
            id?: (number|Long|null);
            rootId?: (number|Long|null);
            isFusionComputation?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          name?: string|null;
          instructions?: xla.HloInstructionProto.$Shape[]|null;
          programShape?: xla.ProgramShapeProto.$Shape|null;
          id?: number|Long|null;
          rootId?: number|Long|null;
          isFusionComputation?: boolean|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface IHloInputOutputAliasProto extends xla.HloInputOutputAliasProto.$Properties {
    }
    class HloInputOutputAliasProto {
        constructor(properties?: xla.HloInputOutputAliasProto.$Properties);
        $unknowns?: Uint8Array[];
        entries: xla.HloInputOutputAliasProto.AliasEntryProto.$Properties[];
        static encode(message: xla.HloInputOutputAliasProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.HloInputOutputAliasProto & xla.HloInputOutputAliasProto.$Shape;
    }
    namespace HloInputOutputAliasProto {
        interface $Properties {
            entries?: (xla.HloInputOutputAliasProto.AliasEntryProto.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = xla.HloInputOutputAliasProto.$Properties;
        interface IAliasEntryProto extends xla.HloInputOutputAliasProto.AliasEntryProto.$Properties {
        }
        class AliasEntryProto {
            constructor(properties?: xla.HloInputOutputAliasProto.AliasEntryProto.$Properties);
            $unknowns?: Uint8Array[];
            outputShapeIndex: (number|Long)[];
            parameterNumber: (number|Long);
            parameterShapeIndex: (number|Long)[];
            kind: xla.Kind;
            static encode(message: xla.HloInputOutputAliasProto.AliasEntryProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.HloInputOutputAliasProto.AliasEntryProto & xla.HloInputOutputAliasProto.AliasEntryProto.$Shape;
        }
        namespace AliasEntryProto {
            interface $Properties {
                outputShapeIndex?: ((number|Long)[]|null);
                parameterNumber?: (number|Long|null);
                parameterShapeIndex?: ((number|Long)[]|null);
                kind?: (xla.Kind|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = xla.HloInputOutputAliasProto.AliasEntryProto.$Properties;
        }
    }
    interface IStackFrameIndexProto extends xla.StackFrameIndexProto.$Properties {
    }
    class StackFrameIndexProto {
        constructor(properties?: xla.StackFrameIndexProto.$Properties);
        $unknowns?: Uint8Array[];
        fileNames: string[];
        fileLocations: xla.StackFrameIndexProto.FileLocation.$Properties[];
        stackFrames: xla.StackFrameIndexProto.StackFrame.$Properties[];
        static encode(message: xla.StackFrameIndexProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.StackFrameIndexProto & xla.StackFrameIndexProto.$Shape;
    }
    namespace StackFrameIndexProto {
        interface $Properties {
            fileNames?: (string[]|null);
            fileLocations?: (xla.StackFrameIndexProto.FileLocation.$Properties[]|null);
            stackFrames?: (xla.StackFrameIndexProto.StackFrame.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = xla.StackFrameIndexProto.$Properties;
        interface IFileLocation extends xla.StackFrameIndexProto.FileLocation.$Properties {
        }
        class FileLocation {
            constructor(properties?: xla.StackFrameIndexProto.FileLocation.$Properties);
            $unknowns?: Uint8Array[];
            fileNameId: number;
            line: number;
            column: number;
            static encode(message: xla.StackFrameIndexProto.FileLocation.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.StackFrameIndexProto.FileLocation & xla.StackFrameIndexProto.FileLocation.$Shape;
        }
        namespace FileLocation {
            interface $Properties {
                fileNameId?: (number|null);
                line?: (number|null);
                column?: (number|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = xla.StackFrameIndexProto.FileLocation.$Properties;
        }
        interface IStackFrame extends xla.StackFrameIndexProto.StackFrame.$Properties {
        }
        class StackFrame {
            constructor(properties?: xla.StackFrameIndexProto.StackFrame.$Properties);
            $unknowns?: Uint8Array[];
            fileLocationId: number;
            static encode(message: xla.StackFrameIndexProto.StackFrame.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.StackFrameIndexProto.StackFrame & xla.StackFrameIndexProto.StackFrame.$Shape;
        }
        namespace StackFrame {
            interface $Properties {
                fileLocationId?: (number|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = xla.StackFrameIndexProto.StackFrame.$Properties;
        }
    }
    interface IHloModuleProto extends xla.HloModuleProto.$Properties {
    }
    class HloModuleProto {
        constructor(properties?: xla.HloModuleProto.$Properties);
        $unknowns?: Uint8Array[];
        name: string;
        entryComputationName: string;
        computations: xla.HloComputationProto.$Properties[];
        hostProgramShape?: (xla.ProgramShapeProto.$Properties|null);
        id: (number|Long);
        entryComputationId: (number|Long);
        inputOutputAlias?: (xla.HloInputOutputAliasProto.$Properties|null);
        stackFrameIndex?: (xla.StackFrameIndexProto.$Properties|null);
        static encode(message: xla.HloModuleProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.HloModuleProto & xla.HloModuleProto.$Shape;
    }
    namespace HloModuleProto {
        interface $Properties {
            name?: (string|null);
            entryComputationName?: (string|null);
            computations?: (xla.HloComputationProto.$Properties[]|null);
            hostProgramShape?: (xla.ProgramShapeProto.$Properties|null);
            id?: (number|Long|null);
            entryComputationId?: (number|Long|null);
            inputOutputAlias?: (xla.HloInputOutputAliasProto.$Properties|null);
            stackFrameIndex?: (xla.StackFrameIndexProto.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          name?: string|null;
          entryComputationName?: string|null;
          computations?: xla.HloComputationProto.$Shape[]|null;
          hostProgramShape?: xla.ProgramShapeProto.$Shape|null;
          id?: number|Long|null;
          entryComputationId?: number|Long|null;
          inputOutputAlias?: xla.HloInputOutputAliasProto.$Shape|null;
          stackFrameIndex?: xla.StackFrameIndexProto.$Shape|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface IHloProto extends xla.HloProto.$Properties {
    }
    class HloProto {
        constructor(properties?: xla.HloProto.$Properties);
        $unknowns?: Uint8Array[];
        hloModule?: (xla.HloModuleProto.$Properties|null);
        static encode(message: xla.HloProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.HloProto & xla.HloProto.$Shape;
    }
    namespace HloProto {
        interface $Properties {
            hloModule?: (xla.HloModuleProto.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          hloModule?: xla.HloModuleProto.$Shape|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface IHloSnapshot extends xla.HloSnapshot.$Properties {
    }
    class HloSnapshot {
        constructor(properties?: xla.HloSnapshot.$Properties);
        $unknowns?: Uint8Array[];
        hlo?: (xla.HloProto.$Properties|null);
        arguments: xla.LiteralProto.$Properties[];
        result?: (xla.LiteralProto.$Properties|null);
        executionPlatform: string;
        static encode(message: xla.HloSnapshot.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.HloSnapshot & xla.HloSnapshot.$Shape;
    }
    namespace HloSnapshot {
        interface $Properties {
            hlo?: (xla.HloProto.$Properties|null);
            "arguments"?: (xla.LiteralProto.$Properties[]|null);
            result?: (xla.LiteralProto.$Properties|null);
            executionPlatform?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          hlo?: xla.HloProto.$Shape|null;
          "arguments"?: xla.LiteralProto.$Shape[]|null;
          result?: xla.LiteralProto.$Shape|null;
          executionPlatform?: string|null;
          $unknowns?: Uint8Array[];
        };
    }
    enum PrimitiveType {
        PRIMITIVE_TYPE_INVALID = 0,
        PRED = 1,
        S8 = 2,
        S16 = 3,
        S32 = 4,
        S64 = 5,
        U8 = 6,
        U16 = 7,
        U32 = 8,
        U64 = 9,
        F16 = 10,
        F32 = 11,
        F64 = 12,
        TUPLE = 13,
        OPAQUE_TYPE = 14,
        C64 = 15,
        BF16 = 16,
        TOKEN = 17,
        C128 = 18,
        F8E5M2 = 19,
        F8E4M3FN = 20,
        S4 = 21,
        U4 = 22,
        F8E4M3B11FNUZ = 23,
        F8E5M2FNUZ = 24,
        F8E4M3FNUZ = 25,
        S2 = 26,
        U2 = 27,
        F8E4M3 = 28,
        F8E3M4 = 29,
        S1 = 30,
        U1 = 31,
        F4E2M1FN = 32,
        F8E8M0FNU = 33,
        BUFFER = 34,
        F6E3M2FN = 35,
        F6E2M3FN = 36
    }
    enum FftType {
        FFT = 0,
        IFFT = 1,
        RFFT = 2,
        IRFFT = 3
    }
    enum RandomDistribution {
        RNG_INVALID = 0,
        RNG_UNIFORM = 1,
        RNG_NORMAL = 2
    }
    enum RandomAlgorithm {
        RNG_DEFAULT = 0,
        RNG_THREE_FRY = 1,
        RNG_PHILOX = 2
    }
    interface ILayoutProto extends xla.LayoutProto.$Properties {
    }
    class LayoutProto {
        constructor(properties?: xla.LayoutProto.$Properties);
        $unknowns?: Uint8Array[];
        minorToMajor: (number|Long)[];
        static encode(message: xla.LayoutProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.LayoutProto & xla.LayoutProto.$Shape;
    }
    namespace LayoutProto {
        interface $Properties {
            minorToMajor?: ((number|Long)[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = xla.LayoutProto.$Properties;
    }
    interface IShapeProto extends xla.ShapeProto.$Properties {
    }
    class ShapeProto {
        constructor(properties?: xla.ShapeProto.$Properties);
        $unknowns?: Uint8Array[];
        elementType: xla.PrimitiveType;
        dimensions: (number|Long)[];
        tupleShapes: xla.ShapeProto.$Properties[];
        layout?: (xla.LayoutProto.$Properties|null);
        isDynamicDimension: boolean[];
        static encode(message: xla.ShapeProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.ShapeProto & xla.ShapeProto.$Shape;
    }
    namespace ShapeProto {
        interface $Properties {
            elementType?: (xla.PrimitiveType|null);
            dimensions?: ((number|Long)[]|null);
            tupleShapes?: (xla.ShapeProto.$Properties[]|null);
            layout?: (xla.LayoutProto.$Properties|null);
            isDynamicDimension?: (boolean[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = xla.ShapeProto.$Properties;
    }
    interface IProgramShapeProto extends xla.ProgramShapeProto.$Properties {
    }
    class ProgramShapeProto {
        constructor(properties?: xla.ProgramShapeProto.$Properties);
        $unknowns?: Uint8Array[];
        parameters: xla.ShapeProto.$Properties[];
        result?: (xla.ShapeProto.$Properties|null);
        parameterNames: string[];
        static encode(message: xla.ProgramShapeProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.ProgramShapeProto & xla.ProgramShapeProto.$Shape;
    }
    namespace ProgramShapeProto {
        interface $Properties {
            parameters?: (xla.ShapeProto.$Properties[]|null);
            result?: (xla.ShapeProto.$Properties|null);
            parameterNames?: (string[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = xla.ProgramShapeProto.$Properties;
    }
    interface ILiteralProto extends xla.LiteralProto.$Properties {
    }
    class LiteralProto {
        constructor(properties?: xla.LiteralProto.$Properties);
        $unknowns?: Uint8Array[];
        shape?: (xla.ShapeProto.$Properties|null);
        preds: boolean[];
        u8s: Uint8Array;
        s32s: number[];
        s64s: (number|Long)[];
        u32s: number[];
        u64s: (number|Long)[];
        f32s: Uint8Array[];
        f64s: Uint8Array[];
        tupleLiterals: xla.LiteralProto.$Properties[];
        f16s: Uint8Array;
        c64s: Uint8Array[];
        bf16s: Uint8Array;
        s8s: Uint8Array;
        u16s: Uint8Array;
        s16s: Uint8Array;
        c128s: Uint8Array[];
        f8e5m2s: Uint8Array;
        f8e4m3fns: Uint8Array;
        s4s: Uint8Array;
        u4s: Uint8Array;
        f8e4m3b11fnuzs: Uint8Array;
        f8e5m2fnuzs: Uint8Array;
        f8e4m3fnuzs: Uint8Array;
        s2s: Uint8Array;
        u2s: Uint8Array;
        f8e4m3s: Uint8Array;
        f8e3m4s: Uint8Array;
        f4e2m1fns: Uint8Array;
        f8e8m0fnus: Uint8Array;
        f6e3m2fns: Uint8Array;
        f6e2m3fns: Uint8Array;
        static encode(message: xla.LiteralProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.LiteralProto & xla.LiteralProto.$Shape;
    }
    namespace LiteralProto {
        interface $Properties {
            shape?: (xla.ShapeProto.$Properties|null);
            preds?: (boolean[]|null);
            u8s?: (Uint8Array|null);
            s32s?: (number[]|null);
            s64s?: ((number|Long)[]|null);
            u32s?: (number[]|null);
            u64s?: ((number|Long)[]|null);
            f32s?: (Uint8Array[]|null);
            f64s?: (Uint8Array[]|null);
            tupleLiterals?: (xla.LiteralProto.$Properties[]|null);
            f16s?: (Uint8Array|null);
            c64s?: (Uint8Array[]|null);
            bf16s?: (Uint8Array|null);
            s8s?: (Uint8Array|null);
            u16s?: (Uint8Array|null);
            s16s?: (Uint8Array|null);
            c128s?: (Uint8Array[]|null);
            f8e5m2s?: (Uint8Array|null);
            f8e4m3fns?: (Uint8Array|null);
            s4s?: (Uint8Array|null);
            u4s?: (Uint8Array|null);
            f8e4m3b11fnuzs?: (Uint8Array|null);
            f8e5m2fnuzs?: (Uint8Array|null);
            f8e4m3fnuzs?: (Uint8Array|null);
            s2s?: (Uint8Array|null);
            u2s?: (Uint8Array|null);
            f8e4m3s?: (Uint8Array|null);
            f8e3m4s?: (Uint8Array|null);
            f4e2m1fns?: (Uint8Array|null);
            f8e8m0fnus?: (Uint8Array|null);
            f6e3m2fns?: (Uint8Array|null);
            f6e2m3fns?: (Uint8Array|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = xla.LiteralProto.$Properties;
    }
    interface IOpMetadata extends xla.OpMetadata.$Properties {
    }
    class OpMetadata {
        constructor(properties?: xla.OpMetadata.$Properties);
        $unknowns?: Uint8Array[];
        opType: string;
        opName: string;
        sourceFile: string;
        sourceLine: number;
        stackFrameId: number;
        sourceColumn: number;
        static encode(message: xla.OpMetadata.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.OpMetadata & xla.OpMetadata.$Shape;
    }
    namespace OpMetadata {
        interface $Properties {
            opType?: (string|null);
            opName?: (string|null);
            sourceFile?: (string|null);
            sourceLine?: (number|null);
            stackFrameId?: (number|null);
            sourceColumn?: (number|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = xla.OpMetadata.$Properties;
    }
    interface IPaddingConfig extends xla.PaddingConfig.$Properties {
    }
    class PaddingConfig {
        constructor(properties?: xla.PaddingConfig.$Properties);
        $unknowns?: Uint8Array[];
        dimensions: xla.PaddingConfig.PaddingConfigDimension.$Properties[];
        static encode(message: xla.PaddingConfig.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.PaddingConfig & xla.PaddingConfig.$Shape;
    }
    namespace PaddingConfig {
        interface $Properties {
            dimensions?: (xla.PaddingConfig.PaddingConfigDimension.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = xla.PaddingConfig.$Properties;
        interface IPaddingConfigDimension extends xla.PaddingConfig.PaddingConfigDimension.$Properties {
        }
        class PaddingConfigDimension {
            constructor(properties?: xla.PaddingConfig.PaddingConfigDimension.$Properties);
            $unknowns?: Uint8Array[];
            edgePaddingLow: (number|Long);
            edgePaddingHigh: (number|Long);
            interiorPadding: (number|Long);
            static encode(message: xla.PaddingConfig.PaddingConfigDimension.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.PaddingConfig.PaddingConfigDimension & xla.PaddingConfig.PaddingConfigDimension.$Shape;
        }
        namespace PaddingConfigDimension {
            interface $Properties {
                edgePaddingLow?: (number|Long|null);
                edgePaddingHigh?: (number|Long|null);
                interiorPadding?: (number|Long|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = xla.PaddingConfig.PaddingConfigDimension.$Properties;
        }
    }
    interface IWindowDimension extends xla.WindowDimension.$Properties {
    }
    class WindowDimension {
        constructor(properties?: xla.WindowDimension.$Properties);
        $unknowns?: Uint8Array[];
        size: (number|Long);
        stride: (number|Long);
        paddingLow: (number|Long);
        paddingHigh: (number|Long);
        windowDilation: (number|Long);
        baseDilation: (number|Long);
        windowReversal: boolean;
        static encode(message: xla.WindowDimension.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.WindowDimension & xla.WindowDimension.$Shape;
    }
    namespace WindowDimension {
        interface $Properties {
            size?: (number|Long|null);
            stride?: (number|Long|null);
            paddingLow?: (number|Long|null);
            paddingHigh?: (number|Long|null);
            windowDilation?: (number|Long|null);
            baseDilation?: (number|Long|null);
            windowReversal?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = xla.WindowDimension.$Properties;
    }
    interface IWindow extends xla.Window.$Properties {
    }
    class Window {
        constructor(properties?: xla.Window.$Properties);
        $unknowns?: Uint8Array[];
        dimensions: xla.WindowDimension.$Properties[];
        static encode(message: xla.Window.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.Window & xla.Window.$Shape;
    }
    namespace Window {
        interface $Properties {
            dimensions?: (xla.WindowDimension.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = xla.Window.$Properties;
    }
    interface IGatherDimensionNumbers extends xla.GatherDimensionNumbers.$Properties {
    }
    class GatherDimensionNumbers {
        constructor(properties?: xla.GatherDimensionNumbers.$Properties);
        $unknowns?: Uint8Array[];
        offsetDims: (number|Long)[];
        collapsedSliceDims: (number|Long)[];
        startIndexMap: (number|Long)[];
        indexVectorDim: (number|Long);
        operandBatchingDims: (number|Long)[];
        startIndicesBatchingDims: (number|Long)[];
        static encode(message: xla.GatherDimensionNumbers.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.GatherDimensionNumbers & xla.GatherDimensionNumbers.$Shape;
    }
    namespace GatherDimensionNumbers {
        interface $Properties {
            offsetDims?: ((number|Long)[]|null);
            collapsedSliceDims?: ((number|Long)[]|null);
            startIndexMap?: ((number|Long)[]|null);
            indexVectorDim?: (number|Long|null);
            operandBatchingDims?: ((number|Long)[]|null);
            startIndicesBatchingDims?: ((number|Long)[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = xla.GatherDimensionNumbers.$Properties;
    }
    interface IScatterDimensionNumbers extends xla.ScatterDimensionNumbers.$Properties {
    }
    class ScatterDimensionNumbers {
        constructor(properties?: xla.ScatterDimensionNumbers.$Properties);
        $unknowns?: Uint8Array[];
        updateWindowDims: (number|Long)[];
        insertedWindowDims: (number|Long)[];
        scatterDimsToOperandDims: (number|Long)[];
        indexVectorDim: (number|Long);
        inputBatchingDims: (number|Long)[];
        scatterIndicesBatchingDims: (number|Long)[];
        static encode(message: xla.ScatterDimensionNumbers.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.ScatterDimensionNumbers & xla.ScatterDimensionNumbers.$Shape;
    }
    namespace ScatterDimensionNumbers {
        interface $Properties {
            updateWindowDims?: ((number|Long)[]|null);
            insertedWindowDims?: ((number|Long)[]|null);
            scatterDimsToOperandDims?: ((number|Long)[]|null);
            indexVectorDim?: (number|Long|null);
            inputBatchingDims?: ((number|Long)[]|null);
            scatterIndicesBatchingDims?: ((number|Long)[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = xla.ScatterDimensionNumbers.$Properties;
    }
    interface IConvolutionDimensionNumbers extends xla.ConvolutionDimensionNumbers.$Properties {
    }
    class ConvolutionDimensionNumbers {
        constructor(properties?: xla.ConvolutionDimensionNumbers.$Properties);
        $unknowns?: Uint8Array[];
        kernelInputFeatureDimension: (number|Long);
        kernelOutputFeatureDimension: (number|Long);
        kernelSpatialDimensions: (number|Long)[];
        inputBatchDimension: (number|Long);
        inputFeatureDimension: (number|Long);
        outputBatchDimension: (number|Long);
        outputFeatureDimension: (number|Long);
        inputSpatialDimensions: (number|Long)[];
        outputSpatialDimensions: (number|Long)[];
        static encode(message: xla.ConvolutionDimensionNumbers.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.ConvolutionDimensionNumbers & xla.ConvolutionDimensionNumbers.$Shape;
    }
    namespace ConvolutionDimensionNumbers {
        interface $Properties {
            kernelInputFeatureDimension?: (number|Long|null);
            kernelOutputFeatureDimension?: (number|Long|null);
            kernelSpatialDimensions?: ((number|Long)[]|null);
            inputBatchDimension?: (number|Long|null);
            inputFeatureDimension?: (number|Long|null);
            outputBatchDimension?: (number|Long|null);
            outputFeatureDimension?: (number|Long|null);
            inputSpatialDimensions?: ((number|Long)[]|null);
            outputSpatialDimensions?: ((number|Long)[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = xla.ConvolutionDimensionNumbers.$Properties;
    }
    interface IDotDimensionNumbers extends xla.DotDimensionNumbers.$Properties {
    }
    class DotDimensionNumbers {
        constructor(properties?: xla.DotDimensionNumbers.$Properties);
        $unknowns?: Uint8Array[];
        lhsContractingDimensions: (number|Long)[];
        rhsContractingDimensions: (number|Long)[];
        lhsBatchDimensions: (number|Long)[];
        rhsBatchDimensions: (number|Long)[];
        static encode(message: xla.DotDimensionNumbers.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.DotDimensionNumbers & xla.DotDimensionNumbers.$Shape;
    }
    namespace DotDimensionNumbers {
        interface $Properties {
            lhsContractingDimensions?: ((number|Long)[]|null);
            rhsContractingDimensions?: ((number|Long)[]|null);
            lhsBatchDimensions?: ((number|Long)[]|null);
            rhsBatchDimensions?: ((number|Long)[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = xla.DotDimensionNumbers.$Properties;
    }
    interface ITriangularSolveOptions extends xla.TriangularSolveOptions.$Properties {
    }
    class TriangularSolveOptions {
        constructor(properties?: xla.TriangularSolveOptions.$Properties);
        $unknowns?: Uint8Array[];
        leftSide: boolean;
        lower: boolean;
        unitDiagonal: boolean;
        transposeA: xla.TriangularSolveOptions.Transpose;
        static encode(message: xla.TriangularSolveOptions.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.TriangularSolveOptions & xla.TriangularSolveOptions.$Shape;
    }
    namespace TriangularSolveOptions {
        interface $Properties {
            leftSide?: (boolean|null);
            lower?: (boolean|null);
            unitDiagonal?: (boolean|null);
            transposeA?: (xla.TriangularSolveOptions.Transpose|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = xla.TriangularSolveOptions.$Properties;
        enum Transpose {
            TRANSPOSE_INVALID = 0,
            NO_TRANSPOSE = 1,
            TRANSPOSE = 2,
            ADJOINT = 3
        }
    }
    interface ICholeskyOptions extends xla.CholeskyOptions.$Properties {
    }
    class CholeskyOptions {
        constructor(properties?: xla.CholeskyOptions.$Properties);
        $unknowns?: Uint8Array[];
        lower: boolean;
        static encode(message: xla.CholeskyOptions.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.CholeskyOptions & xla.CholeskyOptions.$Shape;
    }
    namespace CholeskyOptions {
        interface $Properties {
            lower?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = xla.CholeskyOptions.$Properties;
    }
    interface IReplicaGroup extends xla.ReplicaGroup.$Properties {
    }
    class ReplicaGroup {
        constructor(properties?: xla.ReplicaGroup.$Properties);
        $unknowns?: Uint8Array[];
        replicaIds: (number|Long)[];
        static encode(message: xla.ReplicaGroup.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.ReplicaGroup & xla.ReplicaGroup.$Shape;
    }
    namespace ReplicaGroup {
        interface $Properties {
            replicaIds?: ((number|Long)[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = xla.ReplicaGroup.$Properties;
    }
    interface IIotaReplicaGroupListProto extends xla.IotaReplicaGroupListProto.$Properties {
    }
    class IotaReplicaGroupListProto {
        constructor(properties?: xla.IotaReplicaGroupListProto.$Properties);
        $unknowns?: Uint8Array[];
        numReplicaGroups: (number|Long);
        numDevicesPerGroup: (number|Long);
        iotaReshapeDims: (number|Long)[];
        iotaTransposePerm: number[];
        static encode(message: xla.IotaReplicaGroupListProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.IotaReplicaGroupListProto & xla.IotaReplicaGroupListProto.$Shape;
    }
    namespace IotaReplicaGroupListProto {
        interface $Properties {
            numReplicaGroups?: (number|Long|null);
            numDevicesPerGroup?: (number|Long|null);
            iotaReshapeDims?: ((number|Long)[]|null);
            iotaTransposePerm?: (number[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = xla.IotaReplicaGroupListProto.$Properties;
    }
    interface ICollectiveDeviceListProto extends xla.CollectiveDeviceListProto.$Properties {
    }
    class CollectiveDeviceListProto {
        constructor(properties?: xla.CollectiveDeviceListProto.$Properties);
        $unknowns?: Uint8Array[];
        replicaGroups: xla.ReplicaGroup.$Properties[];
        iotaReplicaGroupList?: (xla.IotaReplicaGroupListProto.$Properties|null);
        static encode(message: xla.CollectiveDeviceListProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.CollectiveDeviceListProto & xla.CollectiveDeviceListProto.$Shape;
    }
    namespace CollectiveDeviceListProto {
        interface $Properties {
            replicaGroups?: (xla.ReplicaGroup.$Properties[]|null);
            iotaReplicaGroupList?: (xla.IotaReplicaGroupListProto.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = xla.CollectiveDeviceListProto.$Properties;
    }
    interface IMeshAxesReplicaGroupListProto extends xla.MeshAxesReplicaGroupListProto.$Properties {
    }
    class MeshAxesReplicaGroupListProto {
        constructor(properties?: xla.MeshAxesReplicaGroupListProto.$Properties);
        $unknowns?: Uint8Array[];
        static encode(message: xla.MeshAxesReplicaGroupListProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.MeshAxesReplicaGroupListProto & xla.MeshAxesReplicaGroupListProto.$Shape;
    }
    namespace MeshAxesReplicaGroupListProto {
        interface $Properties {
            $unknowns?: Uint8Array[];
        }
        type $Shape = xla.MeshAxesReplicaGroupListProto.$Properties;
    }
    interface ISourceTarget extends xla.SourceTarget.$Properties {
    }
    class SourceTarget {
        constructor(properties?: xla.SourceTarget.$Properties);
        $unknowns?: Uint8Array[];
        source: (number|Long);
        target: (number|Long);
        static encode(message: xla.SourceTarget.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.SourceTarget & xla.SourceTarget.$Shape;
    }
    namespace SourceTarget {
        interface $Properties {
            source?: (number|Long|null);
            target?: (number|Long|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = xla.SourceTarget.$Properties;
    }
    interface IPrecisionConfig extends xla.PrecisionConfig.$Properties {
    }
    class PrecisionConfig {
        constructor(properties?: xla.PrecisionConfig.$Properties);
        $unknowns?: Uint8Array[];
        operandPrecision: xla.PrecisionConfig.Precision[];
        algorithm: xla.PrecisionConfig.Algorithm;
        static encode(message: xla.PrecisionConfig.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.PrecisionConfig & xla.PrecisionConfig.$Shape;
    }
    namespace PrecisionConfig {
        interface $Properties {
            operandPrecision?: (xla.PrecisionConfig.Precision[]|null);
            algorithm?: (xla.PrecisionConfig.Algorithm|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = xla.PrecisionConfig.$Properties;
        enum Precision {
            DEFAULT = 0,
            HIGH = 1,
            HIGHEST = 2
        }
        enum Algorithm {
            ALG_UNSET = 0,
            ALG_DOT_ANY_F8_ANY_F8_F32 = 1,
            ALG_DOT_ANY_F8_ANY_F8_F32_FAST_ACCUM = 2,
            ALG_DOT_F16_F16_F16 = 3,
            ALG_DOT_F16_F16_F32 = 4,
            ALG_DOT_BF16_BF16_BF16 = 5,
            ALG_DOT_BF16_BF16_F32 = 6,
            ALG_DOT_BF16_BF16_F32_X3 = 7,
            ALG_DOT_BF16_BF16_F32_X6 = 8,
            ALG_DOT_TF32_TF32_F32 = 9,
            ALG_DOT_TF32_TF32_F32_X3 = 10,
            ALG_DOT_F32_F32_F32 = 11,
            ALG_DOT_F64_F64_F64 = 12,
            ALG_DOT_BF16_BF16_F32_X9 = 13
        }
    }
    interface IOutputOperandAliasing extends xla.OutputOperandAliasing.$Properties {
    }
    class OutputOperandAliasing {
        constructor(properties?: xla.OutputOperandAliasing.$Properties);
        $unknowns?: Uint8Array[];
        outputShapeIndex: (number|Long)[];
        operandIndex: (number|Long);
        operandShapeIndex: (number|Long)[];
        static encode(message: xla.OutputOperandAliasing.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): xla.OutputOperandAliasing & xla.OutputOperandAliasing.$Shape;
    }
    namespace OutputOperandAliasing {
        interface $Properties {
            outputShapeIndex?: ((number|Long)[]|null);
            operandIndex?: (number|Long|null);
            operandShapeIndex?: ((number|Long)[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = xla.OutputOperandAliasing.$Properties;
    }
}
