import * as $protobuf from "protobufjs/minimal.js";
import type { xla as $xla } from "./xla.js";
import type { Long } from "protobufjs/minimal.js";
export namespace tensorflow {
    enum DataType {
        DT_INVALID = 0,
        DT_FLOAT = 1,
        DT_DOUBLE = 2,
        DT_INT32 = 3,
        DT_UINT8 = 4,
        DT_INT16 = 5,
        DT_INT8 = 6,
        DT_STRING = 7,
        DT_COMPLEX64 = 8,
        DT_INT64 = 9,
        DT_BOOL = 10,
        DT_QINT8 = 11,
        DT_QUINT8 = 12,
        DT_QINT32 = 13,
        DT_BFLOAT16 = 14,
        DT_QINT16 = 15,
        DT_QUINT16 = 16,
        DT_UINT16 = 17,
        DT_COMPLEX128 = 18,
        DT_HALF = 19,
        DT_RESOURCE = 20,
        DT_VARIANT = 21,
        DT_UINT32 = 22,
        DT_UINT64 = 23,
        DT_FLOAT8_E5M2 = 24,
        DT_FLOAT8_E4M3FN = 25,
        DT_FLOAT8_E4M3FNUZ = 26,
        DT_FLOAT8_E4M3B11FNUZ = 27,
        DT_FLOAT8_E5M2FNUZ = 28,
        DT_INT4 = 29,
        DT_UINT4 = 30,
        DT_FLOAT_REF = 101,
        DT_DOUBLE_REF = 102,
        DT_INT32_REF = 103,
        DT_UINT8_REF = 104,
        DT_INT16_REF = 105,
        DT_INT8_REF = 106,
        DT_STRING_REF = 107,
        DT_COMPLEX64_REF = 108,
        DT_INT64_REF = 109,
        DT_BOOL_REF = 110,
        DT_QINT8_REF = 111,
        DT_QUINT8_REF = 112,
        DT_QINT32_REF = 113,
        DT_BFLOAT16_REF = 114,
        DT_QINT16_REF = 115,
        DT_QUINT16_REF = 116,
        DT_UINT16_REF = 117,
        DT_COMPLEX128_REF = 118,
        DT_HALF_REF = 119,
        DT_RESOURCE_REF = 120,
        DT_VARIANT_REF = 121,
        DT_UINT32_REF = 122,
        DT_UINT64_REF = 123,
        DT_FLOAT8_E5M2_REF = 124,
        DT_FLOAT8_E4M3FN_REF = 125,
        DT_FLOAT8_E4M3FNUZ_REF = 126,
        DT_FLOAT8_E4M3B11FNUZ_REF = 127,
        DT_FLOAT8_E5M2FNUZ_REF = 128,
        DT_INT4_REF = 129,
        DT_UINT4_REF = 130
    }
    interface ISerializedDType extends tensorflow.SerializedDType.$Properties {
    }
    class SerializedDType {
        constructor(properties?: tensorflow.SerializedDType.$Properties);
        $unknowns?: Uint8Array[];
        datatype: tensorflow.DataType;
        static encode(message: tensorflow.SerializedDType.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.SerializedDType & tensorflow.SerializedDType.$Shape;
    }
    namespace SerializedDType {
        interface $Properties {
            datatype?: (tensorflow.DataType|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tensorflow.SerializedDType.$Properties;
    }
    interface ITensorShapeProto extends tensorflow.TensorShapeProto.$Properties {
    }
    class TensorShapeProto {
        constructor(properties?: tensorflow.TensorShapeProto.$Properties);
        $unknowns?: Uint8Array[];
        dim: tensorflow.TensorShapeProto.Dim.$Properties[];
        unknownRank: boolean;
        static encode(message: tensorflow.TensorShapeProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.TensorShapeProto & tensorflow.TensorShapeProto.$Shape;
    }
    namespace TensorShapeProto {
        interface $Properties {
            dim?: (tensorflow.TensorShapeProto.Dim.$Properties[]|null);
            unknownRank?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tensorflow.TensorShapeProto.$Properties;
        interface IDim extends tensorflow.TensorShapeProto.Dim.$Properties {
        }
        class Dim {
            constructor(properties?: tensorflow.TensorShapeProto.Dim.$Properties);
            $unknowns?: Uint8Array[];
            size: (number|Long);
            name: string;
            static encode(message: tensorflow.TensorShapeProto.Dim.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.TensorShapeProto.Dim & tensorflow.TensorShapeProto.Dim.$Shape;
        }
        namespace Dim {
            interface $Properties {
                size?: (number|Long|null);
                name?: (string|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = tensorflow.TensorShapeProto.Dim.$Properties;
        }
    }
    interface ITensorSliceProto extends tensorflow.TensorSliceProto.$Properties {
    }
    class TensorSliceProto {
        constructor(properties?: tensorflow.TensorSliceProto.$Properties);
        $unknowns?: Uint8Array[];
        extent: tensorflow.TensorSliceProto.Extent.$Properties[];
        static encode(message: tensorflow.TensorSliceProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.TensorSliceProto & tensorflow.TensorSliceProto.$Shape;
    }
    namespace TensorSliceProto {
        interface $Properties {
            extent?: (tensorflow.TensorSliceProto.Extent.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          extent?: tensorflow.TensorSliceProto.Extent.$Shape[]|null;
          $unknowns?: Uint8Array[];
        };
        interface IExtent extends tensorflow.TensorSliceProto.Extent.$Properties {
        }
        class Extent {
            constructor(properties?: tensorflow.TensorSliceProto.Extent.$Properties);
            $unknowns?: Uint8Array[];
            start: (number|Long);
            length?: (number|Long|null);
            hasLength?: "length";
            static encode(message: tensorflow.TensorSliceProto.Extent.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.TensorSliceProto.Extent & tensorflow.TensorSliceProto.Extent.$Shape;
        }
        namespace Extent {
            interface $Properties {
                start?: (number|Long|null);
                length?: (number|Long|null);
                hasLength?: "length";
                $unknowns?: Uint8Array[];
            }
            type $Shape = {
              start?: number|Long|null;
              length?: number|Long|null;
              $unknowns?: Uint8Array[];
            } & (
              ({ hasLength?: undefined; length?: null }|{ hasLength?: "length"; length: number|Long })
            );
        }
    }
    interface IResourceHandleProto extends tensorflow.ResourceHandleProto.$Properties {
    }
    class ResourceHandleProto {
        constructor(properties?: tensorflow.ResourceHandleProto.$Properties);
        $unknowns?: Uint8Array[];
        device: string;
        container: string;
        name: string;
        hashCode: (number|Long);
        maybeTypeName: string;
        dtypesAndShapes: tensorflow.ResourceHandleProto.DtypeAndShape.$Properties[];
        static encode(message: tensorflow.ResourceHandleProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.ResourceHandleProto & tensorflow.ResourceHandleProto.$Shape;
    }
    namespace ResourceHandleProto {
        interface $Properties {
            device?: (string|null);
            container?: (string|null);
            name?: (string|null);
            hashCode?: (number|Long|null);
            maybeTypeName?: (string|null);
            dtypesAndShapes?: (tensorflow.ResourceHandleProto.DtypeAndShape.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tensorflow.ResourceHandleProto.$Properties;
        interface IDtypeAndShape extends tensorflow.ResourceHandleProto.DtypeAndShape.$Properties {
        }
        class DtypeAndShape {
            constructor(properties?: tensorflow.ResourceHandleProto.DtypeAndShape.$Properties);
            $unknowns?: Uint8Array[];
            dtype: tensorflow.DataType;
            shape?: (tensorflow.TensorShapeProto.$Properties|null);
            static encode(message: tensorflow.ResourceHandleProto.DtypeAndShape.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.ResourceHandleProto.DtypeAndShape & tensorflow.ResourceHandleProto.DtypeAndShape.$Shape;
        }
        namespace DtypeAndShape {
            interface $Properties {
                dtype?: (tensorflow.DataType|null);
                shape?: (tensorflow.TensorShapeProto.$Properties|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = tensorflow.ResourceHandleProto.DtypeAndShape.$Properties;
        }
    }
    interface ITensorProto extends tensorflow.TensorProto.$Properties {
    }
    class TensorProto {
        constructor(properties?: tensorflow.TensorProto.$Properties);
        $unknowns?: Uint8Array[];
        dtype: tensorflow.DataType;
        tensorShape?: (tensorflow.TensorShapeProto.$Properties|null);
        versionNumber: number;
        tensorContent: Uint8Array;
        floatVal: number[];
        doubleVal: number[];
        intVal: number[];
        stringVal: Uint8Array[];
        scomplexVal: number[];
        int64Val: (number|Long)[];
        boolVal: boolean[];
        dcomplexVal: number[];
        halfVal: number[];
        resourceHandleVal: tensorflow.ResourceHandleProto.$Properties[];
        variantVal: tensorflow.VariantTensorDataProto.$Properties[];
        uint32Val: number[];
        uint64Val: (number|Long)[];
        float8Val: Uint8Array;
        static encode(message: tensorflow.TensorProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.TensorProto & tensorflow.TensorProto.$Shape;
    }
    namespace TensorProto {
        interface $Properties {
            dtype?: (tensorflow.DataType|null);
            tensorShape?: (tensorflow.TensorShapeProto.$Properties|null);
            versionNumber?: (number|null);
            tensorContent?: (Uint8Array|null);
            floatVal?: (number[]|null);
            doubleVal?: (number[]|null);
            intVal?: (number[]|null);
            stringVal?: (Uint8Array[]|null);
            scomplexVal?: (number[]|null);
            int64Val?: ((number|Long)[]|null);
            boolVal?: (boolean[]|null);
            dcomplexVal?: (number[]|null);
            halfVal?: (number[]|null);
            resourceHandleVal?: (tensorflow.ResourceHandleProto.$Properties[]|null);
            variantVal?: (tensorflow.VariantTensorDataProto.$Properties[]|null);
            uint32Val?: (number[]|null);
            uint64Val?: ((number|Long)[]|null);
            float8Val?: (Uint8Array|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tensorflow.TensorProto.$Properties;
    }
    interface IVariantTensorDataProto extends tensorflow.VariantTensorDataProto.$Properties {
    }
    class VariantTensorDataProto {
        constructor(properties?: tensorflow.VariantTensorDataProto.$Properties);
        $unknowns?: Uint8Array[];
        typeName: string;
        metadata: Uint8Array;
        tensors: tensorflow.TensorProto.$Properties[];
        static encode(message: tensorflow.VariantTensorDataProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.VariantTensorDataProto & tensorflow.VariantTensorDataProto.$Shape;
    }
    namespace VariantTensorDataProto {
        interface $Properties {
            typeName?: (string|null);
            metadata?: (Uint8Array|null);
            tensors?: (tensorflow.TensorProto.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tensorflow.VariantTensorDataProto.$Properties;
    }
    interface IVersionDef extends tensorflow.VersionDef.$Properties {
    }
    class VersionDef {
        constructor(properties?: tensorflow.VersionDef.$Properties);
        $unknowns?: Uint8Array[];
        producer: number;
        minConsumer: number;
        badConsumers: number[];
        static encode(message: tensorflow.VersionDef.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.VersionDef & tensorflow.VersionDef.$Shape;
    }
    namespace VersionDef {
        interface $Properties {
            producer?: (number|null);
            minConsumer?: (number|null);
            badConsumers?: (number[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tensorflow.VersionDef.$Properties;
    }
    interface IAttrValue extends tensorflow.AttrValue.$Properties {
    }
    class AttrValue {
        constructor(properties?: tensorflow.AttrValue.$Properties);
        $unknowns?: Uint8Array[];
        list?: (tensorflow.AttrValue.ListValue.$Properties|null);
        s?: (Uint8Array|null);
        i?: (number|Long|null);
        f?: (number|null);
        b?: (boolean|null);
        type?: (tensorflow.DataType|null);
        shape?: (tensorflow.TensorShapeProto.$Properties|null);
        tensor?: (tensorflow.TensorProto.$Properties|null);
        placeholder?: (string|null);
        func?: (tensorflow.NameAttrList.$Properties|null);
        value?: ("list"|"s"|"i"|"f"|"b"|"type"|"shape"|"tensor"|"placeholder"|"func");
        static encode(message: tensorflow.AttrValue.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.AttrValue & tensorflow.AttrValue.$Shape;
    }
    namespace AttrValue {
        interface $Properties {
            list?: (tensorflow.AttrValue.ListValue.$Properties|null);
            s?: (Uint8Array|null);
            i?: (number|Long|null);
            f?: (number|null);
            b?: (boolean|null);
            type?: (tensorflow.DataType|null);
            shape?: (tensorflow.TensorShapeProto.$Properties|null);
            tensor?: (tensorflow.TensorProto.$Properties|null);
            placeholder?: (string|null);
            func?: (tensorflow.NameAttrList.$Properties|null);
            value?: ("list"|"s"|"i"|"f"|"b"|"type"|"shape"|"tensor"|"placeholder"|"func");
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          list?: tensorflow.AttrValue.ListValue.$Shape|null;
          s?: Uint8Array|null;
          i?: number|Long|null;
          f?: number|null;
          b?: boolean|null;
          type?: tensorflow.DataType|null;
          shape?: tensorflow.TensorShapeProto.$Shape|null;
          tensor?: tensorflow.TensorProto.$Shape|null;
          placeholder?: string|null;
          func?: tensorflow.NameAttrList.$Shape|null;
          $unknowns?: Uint8Array[];
        } & (
          ({ value?: undefined; list?: null; s?: null; i?: null; f?: null; b?: null; type?: null; shape?: null; tensor?: null; placeholder?: null; func?: null }|{ value?: "list"; list: tensorflow.AttrValue.ListValue.$Shape; s?: null; i?: null; f?: null; b?: null; type?: null; shape?: null; tensor?: null; placeholder?: null; func?: null }|{ value?: "s"; list?: null; s: Uint8Array; i?: null; f?: null; b?: null; type?: null; shape?: null; tensor?: null; placeholder?: null; func?: null }|{ value?: "i"; list?: null; s?: null; i: number|Long; f?: null; b?: null; type?: null; shape?: null; tensor?: null; placeholder?: null; func?: null }|{ value?: "f"; list?: null; s?: null; i?: null; f: number; b?: null; type?: null; shape?: null; tensor?: null; placeholder?: null; func?: null }|{ value?: "b"; list?: null; s?: null; i?: null; f?: null; b: boolean; type?: null; shape?: null; tensor?: null; placeholder?: null; func?: null }|{ value?: "type"; list?: null; s?: null; i?: null; f?: null; b?: null; type: tensorflow.DataType; shape?: null; tensor?: null; placeholder?: null; func?: null }|{ value?: "shape"; list?: null; s?: null; i?: null; f?: null; b?: null; type?: null; shape: tensorflow.TensorShapeProto.$Shape; tensor?: null; placeholder?: null; func?: null }|{ value?: "tensor"; list?: null; s?: null; i?: null; f?: null; b?: null; type?: null; shape?: null; tensor: tensorflow.TensorProto.$Shape; placeholder?: null; func?: null }|{ value?: "placeholder"; list?: null; s?: null; i?: null; f?: null; b?: null; type?: null; shape?: null; tensor?: null; placeholder: string; func?: null }|{ value?: "func"; list?: null; s?: null; i?: null; f?: null; b?: null; type?: null; shape?: null; tensor?: null; placeholder?: null; func: tensorflow.NameAttrList.$Shape })
        );
        interface IListValue extends tensorflow.AttrValue.ListValue.$Properties {
        }
        class ListValue {
            constructor(properties?: tensorflow.AttrValue.ListValue.$Properties);
            $unknowns?: Uint8Array[];
            s: Uint8Array[];
            i: (number|Long)[];
            f: number[];
            b: boolean[];
            type: tensorflow.DataType[];
            shape: tensorflow.TensorShapeProto.$Properties[];
            tensor: tensorflow.TensorProto.$Properties[];
            func: tensorflow.NameAttrList.$Properties[];
            static encode(message: tensorflow.AttrValue.ListValue.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.AttrValue.ListValue & tensorflow.AttrValue.ListValue.$Shape;
        }
        namespace ListValue {
            interface $Properties {
                s?: (Uint8Array[]|null);
                i?: ((number|Long)[]|null);
                f?: (number[]|null);
                b?: (boolean[]|null);
                type?: (tensorflow.DataType[]|null);
                shape?: (tensorflow.TensorShapeProto.$Properties[]|null);
                tensor?: (tensorflow.TensorProto.$Properties[]|null);
                func?: (tensorflow.NameAttrList.$Properties[]|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = {
              s?: Uint8Array[]|null;
              i?: (number|Long)[]|null;
              f?: number[]|null;
              b?: boolean[]|null;
              type?: tensorflow.DataType[]|null;
              shape?: tensorflow.TensorShapeProto.$Shape[]|null;
              tensor?: tensorflow.TensorProto.$Shape[]|null;
              func?: tensorflow.NameAttrList.$Shape[]|null;
              $unknowns?: Uint8Array[];
            };
        }
    }
    interface INameAttrList extends tensorflow.NameAttrList.$Properties {
    }
    class NameAttrList {
        constructor(properties?: tensorflow.NameAttrList.$Properties);
        $unknowns?: Uint8Array[];
        name: string;
        attr: { [k: string]: tensorflow.AttrValue.$Properties };
        static encode(message: tensorflow.NameAttrList.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.NameAttrList & tensorflow.NameAttrList.$Shape;
    }
    namespace NameAttrList {
        interface $Properties {
            name?: (string|null);
            attr?: ({ [k: string]: tensorflow.AttrValue.$Properties }|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          name?: string|null;
          attr?: { [k: string]: tensorflow.AttrValue.$Shape }|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface INodeDef extends tensorflow.NodeDef.$Properties {
    }
    class NodeDef {
        constructor(properties?: tensorflow.NodeDef.$Properties);
        $unknowns?: Uint8Array[];
        name: string;
        op: string;
        input: string[];
        device: string;
        attr: { [k: string]: tensorflow.AttrValue.$Properties };
        experimentalDebugInfo?: (tensorflow.NodeDef.ExperimentalDebugInfo.$Properties|null);
        static encode(message: tensorflow.NodeDef.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.NodeDef & tensorflow.NodeDef.$Shape;
    }
    namespace NodeDef {
        interface $Properties {
            name?: (string|null);
            op?: (string|null);
            input?: (string[]|null);
            device?: (string|null);
            attr?: ({ [k: string]: tensorflow.AttrValue.$Properties }|null);
            experimentalDebugInfo?: (tensorflow.NodeDef.ExperimentalDebugInfo.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          name?: string|null;
          op?: string|null;
          input?: string[]|null;
          device?: string|null;
          attr?: { [k: string]: tensorflow.AttrValue.$Shape }|null;
          experimentalDebugInfo?: tensorflow.NodeDef.ExperimentalDebugInfo.$Shape|null;
          $unknowns?: Uint8Array[];
        };
        interface IExperimentalDebugInfo extends tensorflow.NodeDef.ExperimentalDebugInfo.$Properties {
        }
        class ExperimentalDebugInfo {
            constructor(properties?: tensorflow.NodeDef.ExperimentalDebugInfo.$Properties);
            $unknowns?: Uint8Array[];
            originalNodeNames: string[];
            originalFuncNames: string[];
            static encode(message: tensorflow.NodeDef.ExperimentalDebugInfo.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.NodeDef.ExperimentalDebugInfo & tensorflow.NodeDef.ExperimentalDebugInfo.$Shape;
        }
        namespace ExperimentalDebugInfo {
            interface $Properties {
                originalNodeNames?: (string[]|null);
                originalFuncNames?: (string[]|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = tensorflow.NodeDef.ExperimentalDebugInfo.$Properties;
        }
    }
    interface IOpDef extends tensorflow.OpDef.$Properties {
    }
    class OpDef {
        constructor(properties?: tensorflow.OpDef.$Properties);
        $unknowns?: Uint8Array[];
        name: string;
        inputArg: tensorflow.OpDef.ArgDef.$Properties[];
        outputArg: tensorflow.OpDef.ArgDef.$Properties[];
        attr: tensorflow.OpDef.AttrDef.$Properties[];
        summary: string;
        description: string;
        deprecation?: (tensorflow.OpDeprecation.$Properties|null);
        isAggregate: boolean;
        isStateful: boolean;
        isCommutative: boolean;
        allowsUninitializedInput: boolean;
        controlOutput: string[];
        isDistributedCommunication: boolean;
        static encode(message: tensorflow.OpDef.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.OpDef & tensorflow.OpDef.$Shape;
    }
    namespace OpDef {
        interface $Properties {
            name?: (string|null);
            inputArg?: (tensorflow.OpDef.ArgDef.$Properties[]|null);
            outputArg?: (tensorflow.OpDef.ArgDef.$Properties[]|null);
            attr?: (tensorflow.OpDef.AttrDef.$Properties[]|null);
            summary?: (string|null);
            description?: (string|null);
            deprecation?: (tensorflow.OpDeprecation.$Properties|null);
            isAggregate?: (boolean|null);
            isStateful?: (boolean|null);
            isCommutative?: (boolean|null);
            allowsUninitializedInput?: (boolean|null);
            controlOutput?: (string[]|null);
            isDistributedCommunication?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          name?: string|null;
          inputArg?: tensorflow.OpDef.ArgDef.$Shape[]|null;
          outputArg?: tensorflow.OpDef.ArgDef.$Shape[]|null;
          attr?: tensorflow.OpDef.AttrDef.$Shape[]|null;
          summary?: string|null;
          description?: string|null;
          deprecation?: tensorflow.OpDeprecation.$Shape|null;
          isAggregate?: boolean|null;
          isStateful?: boolean|null;
          isCommutative?: boolean|null;
          allowsUninitializedInput?: boolean|null;
          controlOutput?: string[]|null;
          isDistributedCommunication?: boolean|null;
          $unknowns?: Uint8Array[];
        };
        interface IArgDef extends tensorflow.OpDef.ArgDef.$Properties {
        }
        class ArgDef {
            constructor(properties?: tensorflow.OpDef.ArgDef.$Properties);
            $unknowns?: Uint8Array[];
            name: string;
            description: string;
            type: tensorflow.DataType;
            typeAttr: string;
            numberAttr: string;
            typeListAttr: string;
            handleData: tensorflow.ResourceHandleProto.DtypeAndShape.$Properties[];
            isRef: boolean;
            static encode(message: tensorflow.OpDef.ArgDef.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.OpDef.ArgDef & tensorflow.OpDef.ArgDef.$Shape;
        }
        namespace ArgDef {
            interface $Properties {
                name?: (string|null);
                description?: (string|null);
                type?: (tensorflow.DataType|null);
                typeAttr?: (string|null);
                numberAttr?: (string|null);
                typeListAttr?: (string|null);
                handleData?: (tensorflow.ResourceHandleProto.DtypeAndShape.$Properties[]|null);
                isRef?: (boolean|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = tensorflow.OpDef.ArgDef.$Properties;
        }
        interface IAttrDef extends tensorflow.OpDef.AttrDef.$Properties {
        }
        class AttrDef {
            constructor(properties?: tensorflow.OpDef.AttrDef.$Properties);
            $unknowns?: Uint8Array[];
            name: string;
            type: string;
            defaultValue?: (tensorflow.AttrValue.$Properties|null);
            description: string;
            hasMinimum: boolean;
            minimum: (number|Long);
            allowedValues?: (tensorflow.AttrValue.$Properties|null);
            static encode(message: tensorflow.OpDef.AttrDef.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.OpDef.AttrDef & tensorflow.OpDef.AttrDef.$Shape;
        }
        namespace AttrDef {
            interface $Properties {
                name?: (string|null);
                type?: (string|null);
                defaultValue?: (tensorflow.AttrValue.$Properties|null);
                description?: (string|null);
                hasMinimum?: (boolean|null);
                minimum?: (number|Long|null);
                allowedValues?: (tensorflow.AttrValue.$Properties|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = {
              name?: string|null;
              type?: string|null;
              defaultValue?: tensorflow.AttrValue.$Shape|null;
              description?: string|null;
              hasMinimum?: boolean|null;
              minimum?: number|Long|null;
              allowedValues?: tensorflow.AttrValue.$Shape|null;
              $unknowns?: Uint8Array[];
            };
        }
    }
    interface IOpDeprecation extends tensorflow.OpDeprecation.$Properties {
    }
    class OpDeprecation {
        constructor(properties?: tensorflow.OpDeprecation.$Properties);
        $unknowns?: Uint8Array[];
        version: number;
        explanation: string;
        static encode(message: tensorflow.OpDeprecation.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.OpDeprecation & tensorflow.OpDeprecation.$Shape;
    }
    namespace OpDeprecation {
        interface $Properties {
            version?: (number|null);
            explanation?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tensorflow.OpDeprecation.$Properties;
    }
    interface IOpList extends tensorflow.OpList.$Properties {
    }
    class OpList {
        constructor(properties?: tensorflow.OpList.$Properties);
        $unknowns?: Uint8Array[];
        op: tensorflow.OpDef.$Properties[];
        static encode(message: tensorflow.OpList.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.OpList & tensorflow.OpList.$Shape;
    }
    namespace OpList {
        interface $Properties {
            op?: (tensorflow.OpDef.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          op?: tensorflow.OpDef.$Shape[]|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface IFunctionDefLibrary extends tensorflow.FunctionDefLibrary.$Properties {
    }
    class FunctionDefLibrary {
        constructor(properties?: tensorflow.FunctionDefLibrary.$Properties);
        $unknowns?: Uint8Array[];
        function: tensorflow.FunctionDef.$Properties[];
        gradient: tensorflow.GradientDef.$Properties[];
        registeredGradients: tensorflow.RegisteredGradient.$Properties[];
        static encode(message: tensorflow.FunctionDefLibrary.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.FunctionDefLibrary & tensorflow.FunctionDefLibrary.$Shape;
    }
    namespace FunctionDefLibrary {
        interface $Properties {
            "function"?: (tensorflow.FunctionDef.$Properties[]|null);
            gradient?: (tensorflow.GradientDef.$Properties[]|null);
            registeredGradients?: (tensorflow.RegisteredGradient.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          "Function"?: tensorflow.FunctionDef.$Shape[]|null;
          gradient?: tensorflow.GradientDef.$Shape[]|null;
          registeredGradients?: tensorflow.RegisteredGradient.$Shape[]|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface IFunctionDef extends tensorflow.FunctionDef.$Properties {
    }
    class FunctionDef {
        constructor(properties?: tensorflow.FunctionDef.$Properties);
        $unknowns?: Uint8Array[];
        signature?: (tensorflow.OpDef.$Properties|null);
        nodeDef: tensorflow.NodeDef.$Properties[];
        ret: { [k: string]: string };
        attr: { [k: string]: tensorflow.AttrValue.$Properties };
        controlRet: { [k: string]: string };
        argAttr: { [k: string]: tensorflow.FunctionDef.ArgAttrs.$Properties };
        resourceArgUniqueId: { [k: string]: number };
        static encode(message: tensorflow.FunctionDef.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.FunctionDef & tensorflow.FunctionDef.$Shape;
    }
    namespace FunctionDef {
        interface $Properties {
            signature?: (tensorflow.OpDef.$Properties|null);
            nodeDef?: (tensorflow.NodeDef.$Properties[]|null);
            ret?: ({ [k: string]: string }|null);
            attr?: ({ [k: string]: tensorflow.AttrValue.$Properties }|null);
            controlRet?: ({ [k: string]: string }|null);
            argAttr?: ({ [k: string]: tensorflow.FunctionDef.ArgAttrs.$Properties }|null);
            resourceArgUniqueId?: ({ [k: string]: number }|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          signature?: tensorflow.OpDef.$Shape|null;
          nodeDef?: tensorflow.NodeDef.$Shape[]|null;
          ret?: { [k: string]: string }|null;
          attr?: { [k: string]: tensorflow.AttrValue.$Shape }|null;
          controlRet?: { [k: string]: string }|null;
          argAttr?: { [k: string]: tensorflow.FunctionDef.ArgAttrs.$Shape }|null;
          resourceArgUniqueId?: { [k: string]: number }|null;
          $unknowns?: Uint8Array[];
        };
        interface IArgAttrs extends tensorflow.FunctionDef.ArgAttrs.$Properties {
        }
        class ArgAttrs {
            constructor(properties?: tensorflow.FunctionDef.ArgAttrs.$Properties);
            $unknowns?: Uint8Array[];
            attr: { [k: string]: tensorflow.AttrValue.$Properties };
            static encode(message: tensorflow.FunctionDef.ArgAttrs.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.FunctionDef.ArgAttrs & tensorflow.FunctionDef.ArgAttrs.$Shape;
        }
        namespace ArgAttrs {
            interface $Properties {
                attr?: ({ [k: string]: tensorflow.AttrValue.$Properties }|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = {
              attr?: { [k: string]: tensorflow.AttrValue.$Shape }|null;
              $unknowns?: Uint8Array[];
            };
        }
    }
    interface IGradientDef extends tensorflow.GradientDef.$Properties {
    }
    class GradientDef {
        constructor(properties?: tensorflow.GradientDef.$Properties);
        $unknowns?: Uint8Array[];
        functionName: string;
        gradientFunc: string;
        static encode(message: tensorflow.GradientDef.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.GradientDef & tensorflow.GradientDef.$Shape;
    }
    namespace GradientDef {
        interface $Properties {
            functionName?: (string|null);
            gradientFunc?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tensorflow.GradientDef.$Properties;
    }
    interface IRegisteredGradient extends tensorflow.RegisteredGradient.$Properties {
    }
    class RegisteredGradient {
        constructor(properties?: tensorflow.RegisteredGradient.$Properties);
        $unknowns?: Uint8Array[];
        gradientFunc: string;
        registeredOpType: string;
        static encode(message: tensorflow.RegisteredGradient.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.RegisteredGradient & tensorflow.RegisteredGradient.$Shape;
    }
    namespace RegisteredGradient {
        interface $Properties {
            gradientFunc?: (string|null);
            registeredOpType?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tensorflow.RegisteredGradient.$Properties;
    }
    interface IGraphDef extends tensorflow.GraphDef.$Properties {
    }
    class GraphDef {
        constructor(properties?: tensorflow.GraphDef.$Properties);
        $unknowns?: Uint8Array[];
        node: tensorflow.NodeDef.$Properties[];
        library?: (tensorflow.FunctionDefLibrary.$Properties|null);
        version: number;
        versions?: (tensorflow.VersionDef.$Properties|null);
        static encode(message: tensorflow.GraphDef.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.GraphDef & tensorflow.GraphDef.$Shape;
    }
    namespace GraphDef {
        interface $Properties {
            node?: (tensorflow.NodeDef.$Properties[]|null);
            library?: (tensorflow.FunctionDefLibrary.$Properties|null);
            version?: (number|null);
            versions?: (tensorflow.VersionDef.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          node?: tensorflow.NodeDef.$Shape[]|null;
          library?: tensorflow.FunctionDefLibrary.$Shape|null;
          version?: number|null;
          versions?: tensorflow.VersionDef.$Shape|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface ISavedModel extends tensorflow.SavedModel.$Properties {
    }
    class SavedModel {
        constructor(properties?: tensorflow.SavedModel.$Properties);
        $unknowns?: Uint8Array[];
        savedModelSchemaVersion: (number|Long);
        metaGraphs: tensorflow.MetaGraphDef.$Properties[];
        static encode(message: tensorflow.SavedModel.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.SavedModel & tensorflow.SavedModel.$Shape;
    }
    namespace SavedModel {
        interface $Properties {
            savedModelSchemaVersion?: (number|Long|null);
            metaGraphs?: (tensorflow.MetaGraphDef.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          savedModelSchemaVersion?: number|Long|null;
          metaGraphs?: tensorflow.MetaGraphDef.$Shape[]|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface IMetaGraphDef extends tensorflow.MetaGraphDef.$Properties {
    }
    class MetaGraphDef {
        constructor(properties?: tensorflow.MetaGraphDef.$Properties);
        $unknowns?: Uint8Array[];
        metaInfoDef?: (tensorflow.MetaGraphDef.MetaInfoDef.$Properties|null);
        graphDef?: (tensorflow.GraphDef.$Properties|null);
        saverDef?: (tensorflow.SaverDef.$Properties|null);
        collectionDef: { [k: string]: tensorflow.CollectionDef.$Properties };
        signatureDef: { [k: string]: tensorflow.SignatureDef.$Properties };
        assetFileDef: tensorflow.AssetFileDef.$Properties[];
        objectGraphDef?: (tensorflow.SavedObjectGraph.$Properties|null);
        static encode(message: tensorflow.MetaGraphDef.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.MetaGraphDef & tensorflow.MetaGraphDef.$Shape;
    }
    namespace MetaGraphDef {
        interface $Properties {
            metaInfoDef?: (tensorflow.MetaGraphDef.MetaInfoDef.$Properties|null);
            graphDef?: (tensorflow.GraphDef.$Properties|null);
            saverDef?: (tensorflow.SaverDef.$Properties|null);
            collectionDef?: ({ [k: string]: tensorflow.CollectionDef.$Properties }|null);
            signatureDef?: ({ [k: string]: tensorflow.SignatureDef.$Properties }|null);
            assetFileDef?: (tensorflow.AssetFileDef.$Properties[]|null);
            objectGraphDef?: (tensorflow.SavedObjectGraph.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          metaInfoDef?: tensorflow.MetaGraphDef.MetaInfoDef.$Shape|null;
          graphDef?: tensorflow.GraphDef.$Shape|null;
          saverDef?: tensorflow.SaverDef.$Shape|null;
          collectionDef?: { [k: string]: tensorflow.CollectionDef.$Shape }|null;
          signatureDef?: { [k: string]: tensorflow.SignatureDef.$Shape }|null;
          assetFileDef?: tensorflow.AssetFileDef.$Shape[]|null;
          objectGraphDef?: tensorflow.SavedObjectGraph.$Shape|null;
          $unknowns?: Uint8Array[];
        };
        interface IMetaInfoDef extends tensorflow.MetaGraphDef.MetaInfoDef.$Properties {
        }
        class MetaInfoDef {
            constructor(properties?: tensorflow.MetaGraphDef.MetaInfoDef.$Properties);
            $unknowns?: Uint8Array[];
            metaGraphVersion: string;
            strippedOpList?: (tensorflow.OpList.$Properties|null);
            tags: string[];
            tensorflowVersion: string;
            tensorflowGitVersion: string;
            strippedDefaultAttrs: boolean;
            functionAliases: { [k: string]: string };
            static encode(message: tensorflow.MetaGraphDef.MetaInfoDef.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.MetaGraphDef.MetaInfoDef & tensorflow.MetaGraphDef.MetaInfoDef.$Shape;
        }
        namespace MetaInfoDef {
            interface $Properties {
                metaGraphVersion?: (string|null);
                strippedOpList?: (tensorflow.OpList.$Properties|null);
                tags?: (string[]|null);
                tensorflowVersion?: (string|null);
                tensorflowGitVersion?: (string|null);
                strippedDefaultAttrs?: (boolean|null);
                functionAliases?: ({ [k: string]: string }|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = {
              metaGraphVersion?: string|null;
              strippedOpList?: tensorflow.OpList.$Shape|null;
              tags?: string[]|null;
              tensorflowVersion?: string|null;
              tensorflowGitVersion?: string|null;
              strippedDefaultAttrs?: boolean|null;
              functionAliases?: { [k: string]: string }|null;
              $unknowns?: Uint8Array[];
            };
        }
    }
    interface ICollectionDef extends tensorflow.CollectionDef.$Properties {
    }
    class CollectionDef {
        constructor(properties?: tensorflow.CollectionDef.$Properties);
        $unknowns?: Uint8Array[];
        nodeList?: (tensorflow.CollectionDef.NodeList.$Properties|null);
        bytesList?: (tensorflow.CollectionDef.BytesList.$Properties|null);
        int64List?: (tensorflow.CollectionDef.Int64List.$Properties|null);
        floatList?: (tensorflow.CollectionDef.FloatList.$Properties|null);
        anyList?: (tensorflow.CollectionDef.AnyList.$Properties|null);
        kind?: ("nodeList"|"bytesList"|"int64List"|"floatList"|"anyList");
        static encode(message: tensorflow.CollectionDef.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.CollectionDef & tensorflow.CollectionDef.$Shape;
    }
    namespace CollectionDef {
        interface $Properties {
            nodeList?: (tensorflow.CollectionDef.NodeList.$Properties|null);
            bytesList?: (tensorflow.CollectionDef.BytesList.$Properties|null);
            int64List?: (tensorflow.CollectionDef.Int64List.$Properties|null);
            floatList?: (tensorflow.CollectionDef.FloatList.$Properties|null);
            anyList?: (tensorflow.CollectionDef.AnyList.$Properties|null);
            kind?: ("nodeList"|"bytesList"|"int64List"|"floatList"|"anyList");
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          nodeList?: tensorflow.CollectionDef.NodeList.$Shape|null;
          bytesList?: tensorflow.CollectionDef.BytesList.$Shape|null;
          int64List?: tensorflow.CollectionDef.Int64List.$Shape|null;
          floatList?: tensorflow.CollectionDef.FloatList.$Shape|null;
          anyList?: tensorflow.CollectionDef.AnyList.$Shape|null;
          $unknowns?: Uint8Array[];
        } & (
          ({ kind?: undefined; nodeList?: null; bytesList?: null; int64List?: null; floatList?: null; anyList?: null }|{ kind?: "nodeList"; nodeList: tensorflow.CollectionDef.NodeList.$Shape; bytesList?: null; int64List?: null; floatList?: null; anyList?: null }|{ kind?: "bytesList"; nodeList?: null; bytesList: tensorflow.CollectionDef.BytesList.$Shape; int64List?: null; floatList?: null; anyList?: null }|{ kind?: "int64List"; nodeList?: null; bytesList?: null; int64List: tensorflow.CollectionDef.Int64List.$Shape; floatList?: null; anyList?: null }|{ kind?: "floatList"; nodeList?: null; bytesList?: null; int64List?: null; floatList: tensorflow.CollectionDef.FloatList.$Shape; anyList?: null }|{ kind?: "anyList"; nodeList?: null; bytesList?: null; int64List?: null; floatList?: null; anyList: tensorflow.CollectionDef.AnyList.$Shape })
        );
        interface INodeList extends tensorflow.CollectionDef.NodeList.$Properties {
        }
        class NodeList {
            constructor(properties?: tensorflow.CollectionDef.NodeList.$Properties);
            $unknowns?: Uint8Array[];
            value: string[];
            static encode(message: tensorflow.CollectionDef.NodeList.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.CollectionDef.NodeList & tensorflow.CollectionDef.NodeList.$Shape;
        }
        namespace NodeList {
            interface $Properties {
                value?: (string[]|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = tensorflow.CollectionDef.NodeList.$Properties;
        }
        interface IBytesList extends tensorflow.CollectionDef.BytesList.$Properties {
        }
        class BytesList {
            constructor(properties?: tensorflow.CollectionDef.BytesList.$Properties);
            $unknowns?: Uint8Array[];
            value: Uint8Array[];
            static encode(message: tensorflow.CollectionDef.BytesList.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.CollectionDef.BytesList & tensorflow.CollectionDef.BytesList.$Shape;
        }
        namespace BytesList {
            interface $Properties {
                value?: (Uint8Array[]|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = tensorflow.CollectionDef.BytesList.$Properties;
        }
        interface IInt64List extends tensorflow.CollectionDef.Int64List.$Properties {
        }
        class Int64List {
            constructor(properties?: tensorflow.CollectionDef.Int64List.$Properties);
            $unknowns?: Uint8Array[];
            value: (number|Long)[];
            static encode(message: tensorflow.CollectionDef.Int64List.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.CollectionDef.Int64List & tensorflow.CollectionDef.Int64List.$Shape;
        }
        namespace Int64List {
            interface $Properties {
                value?: ((number|Long)[]|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = tensorflow.CollectionDef.Int64List.$Properties;
        }
        interface IFloatList extends tensorflow.CollectionDef.FloatList.$Properties {
        }
        class FloatList {
            constructor(properties?: tensorflow.CollectionDef.FloatList.$Properties);
            $unknowns?: Uint8Array[];
            value: number[];
            static encode(message: tensorflow.CollectionDef.FloatList.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.CollectionDef.FloatList & tensorflow.CollectionDef.FloatList.$Shape;
        }
        namespace FloatList {
            interface $Properties {
                value?: (number[]|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = tensorflow.CollectionDef.FloatList.$Properties;
        }
        interface IAnyList extends tensorflow.CollectionDef.AnyList.$Properties {
        }
        class AnyList {
            constructor(properties?: tensorflow.CollectionDef.AnyList.$Properties);
            $unknowns?: Uint8Array[];
            static encode(message: tensorflow.CollectionDef.AnyList.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.CollectionDef.AnyList & tensorflow.CollectionDef.AnyList.$Shape;
        }
        namespace AnyList {
            interface $Properties {
                $unknowns?: Uint8Array[];
            }
            type $Shape = tensorflow.CollectionDef.AnyList.$Properties;
        }
    }
    interface ITensorInfo extends tensorflow.TensorInfo.$Properties {
    }
    class TensorInfo {
        constructor(properties?: tensorflow.TensorInfo.$Properties);
        $unknowns?: Uint8Array[];
        dtype: tensorflow.DataType;
        tensorShape?: (tensorflow.TensorShapeProto.$Properties|null);
        name?: (string|null);
        cooSparse?: (tensorflow.TensorInfo.CooSparse.$Properties|null);
        compositeTensor?: (tensorflow.TensorInfo.CompositeTensor.$Properties|null);
        encoding?: ("name"|"cooSparse"|"compositeTensor");
        static encode(message: tensorflow.TensorInfo.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.TensorInfo & tensorflow.TensorInfo.$Shape;
    }
    namespace TensorInfo {
        interface $Properties {
            dtype?: (tensorflow.DataType|null);
            tensorShape?: (tensorflow.TensorShapeProto.$Properties|null);
            name?: (string|null);
            cooSparse?: (tensorflow.TensorInfo.CooSparse.$Properties|null);
            compositeTensor?: (tensorflow.TensorInfo.CompositeTensor.$Properties|null);
            encoding?: ("name"|"cooSparse"|"compositeTensor");
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          dtype?: tensorflow.DataType|null;
          tensorShape?: tensorflow.TensorShapeProto.$Shape|null;
          name?: string|null;
          cooSparse?: tensorflow.TensorInfo.CooSparse.$Shape|null;
          compositeTensor?: tensorflow.TensorInfo.CompositeTensor.$Shape|null;
          $unknowns?: Uint8Array[];
        } & (
          ({ encoding?: undefined; name?: null; cooSparse?: null; compositeTensor?: null }|{ encoding?: "name"; name: string; cooSparse?: null; compositeTensor?: null }|{ encoding?: "cooSparse"; name?: null; cooSparse: tensorflow.TensorInfo.CooSparse.$Shape; compositeTensor?: null }|{ encoding?: "compositeTensor"; name?: null; cooSparse?: null; compositeTensor: tensorflow.TensorInfo.CompositeTensor.$Shape })
        );
        interface ICooSparse extends tensorflow.TensorInfo.CooSparse.$Properties {
        }
        class CooSparse {
            constructor(properties?: tensorflow.TensorInfo.CooSparse.$Properties);
            $unknowns?: Uint8Array[];
            valuesTensorName: string;
            indicesTensorName: string;
            denseShapeTensorName: string;
            static encode(message: tensorflow.TensorInfo.CooSparse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.TensorInfo.CooSparse & tensorflow.TensorInfo.CooSparse.$Shape;
        }
        namespace CooSparse {
            interface $Properties {
                valuesTensorName?: (string|null);
                indicesTensorName?: (string|null);
                denseShapeTensorName?: (string|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = tensorflow.TensorInfo.CooSparse.$Properties;
        }
        interface ICompositeTensor extends tensorflow.TensorInfo.CompositeTensor.$Properties {
        }
        class CompositeTensor {
            constructor(properties?: tensorflow.TensorInfo.CompositeTensor.$Properties);
            $unknowns?: Uint8Array[];
            typeSpec?: (tensorflow.TypeSpecProto.$Properties|null);
            components: tensorflow.TensorInfo.$Properties[];
            static encode(message: tensorflow.TensorInfo.CompositeTensor.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.TensorInfo.CompositeTensor & tensorflow.TensorInfo.CompositeTensor.$Shape;
        }
        namespace CompositeTensor {
            interface $Properties {
                typeSpec?: (tensorflow.TypeSpecProto.$Properties|null);
                components?: (tensorflow.TensorInfo.$Properties[]|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = {
              typeSpec?: tensorflow.TypeSpecProto.$Shape|null;
              components?: tensorflow.TensorInfo.$Shape[]|null;
              $unknowns?: Uint8Array[];
            };
        }
    }
    interface ISignatureDef extends tensorflow.SignatureDef.$Properties {
    }
    class SignatureDef {
        constructor(properties?: tensorflow.SignatureDef.$Properties);
        $unknowns?: Uint8Array[];
        inputs: { [k: string]: tensorflow.TensorInfo.$Properties };
        outputs: { [k: string]: tensorflow.TensorInfo.$Properties };
        methodName: string;
        defaults: { [k: string]: tensorflow.TensorProto.$Properties };
        static encode(message: tensorflow.SignatureDef.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.SignatureDef & tensorflow.SignatureDef.$Shape;
    }
    namespace SignatureDef {
        interface $Properties {
            inputs?: ({ [k: string]: tensorflow.TensorInfo.$Properties }|null);
            outputs?: ({ [k: string]: tensorflow.TensorInfo.$Properties }|null);
            methodName?: (string|null);
            defaults?: ({ [k: string]: tensorflow.TensorProto.$Properties }|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          inputs?: { [k: string]: tensorflow.TensorInfo.$Shape }|null;
          outputs?: { [k: string]: tensorflow.TensorInfo.$Shape }|null;
          methodName?: string|null;
          defaults?: { [k: string]: tensorflow.TensorProto.$Shape }|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface IAssetFileDef extends tensorflow.AssetFileDef.$Properties {
    }
    class AssetFileDef {
        constructor(properties?: tensorflow.AssetFileDef.$Properties);
        $unknowns?: Uint8Array[];
        tensorInfo?: (tensorflow.TensorInfo.$Properties|null);
        filename: string;
        static encode(message: tensorflow.AssetFileDef.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.AssetFileDef & tensorflow.AssetFileDef.$Shape;
    }
    namespace AssetFileDef {
        interface $Properties {
            tensorInfo?: (tensorflow.TensorInfo.$Properties|null);
            filename?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          tensorInfo?: tensorflow.TensorInfo.$Shape|null;
          filename?: string|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface ISaverDef extends tensorflow.SaverDef.$Properties {
    }
    class SaverDef {
        constructor(properties?: tensorflow.SaverDef.$Properties);
        $unknowns?: Uint8Array[];
        filenameTensorName: string;
        saveTensorName: string;
        restoreOpName: string;
        maxToKeep: number;
        sharded: boolean;
        keepCheckpointEveryNHours: number;
        version: tensorflow.SaverDef.CheckpointFormatVersion;
        static encode(message: tensorflow.SaverDef.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.SaverDef & tensorflow.SaverDef.$Shape;
    }
    namespace SaverDef {
        interface $Properties {
            filenameTensorName?: (string|null);
            saveTensorName?: (string|null);
            restoreOpName?: (string|null);
            maxToKeep?: (number|null);
            sharded?: (boolean|null);
            keepCheckpointEveryNHours?: (number|null);
            version?: (tensorflow.SaverDef.CheckpointFormatVersion|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tensorflow.SaverDef.$Properties;
        enum CheckpointFormatVersion {
            LEGACY = 0,
            V1 = 1,
            V2 = 2
        }
    }
    enum VariableSynchronization {
        VARIABLE_SYNCHRONIZATION_AUTO = 0,
        VARIABLE_SYNCHRONIZATION_NONE = 1,
        VARIABLE_SYNCHRONIZATION_ON_WRITE = 2,
        VARIABLE_SYNCHRONIZATION_ON_READ = 3
    }
    enum VariableAggregation {
        VARIABLE_AGGREGATION_NONE = 0,
        VARIABLE_AGGREGATION_SUM = 1,
        VARIABLE_AGGREGATION_MEAN = 2,
        VARIABLE_AGGREGATION_ONLY_FIRST_REPLICA = 3
    }
    interface IVariableDef extends tensorflow.VariableDef.$Properties {
    }
    class VariableDef {
        constructor(properties?: tensorflow.VariableDef.$Properties);
        $unknowns?: Uint8Array[];
        variableName: string;
        initializerName: string;
        snapshotName: string;
        saveSliceInfoDef?: (tensorflow.SaveSliceInfoDef.$Properties|null);
        isResource: boolean;
        initialValueName: string;
        trainable: boolean;
        synchronization: tensorflow.VariableSynchronization;
        aggregation: tensorflow.VariableAggregation;
        static encode(message: tensorflow.VariableDef.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.VariableDef & tensorflow.VariableDef.$Shape;
    }
    namespace VariableDef {
        interface $Properties {
            variableName?: (string|null);
            initializerName?: (string|null);
            snapshotName?: (string|null);
            saveSliceInfoDef?: (tensorflow.SaveSliceInfoDef.$Properties|null);
            isResource?: (boolean|null);
            initialValueName?: (string|null);
            trainable?: (boolean|null);
            synchronization?: (tensorflow.VariableSynchronization|null);
            aggregation?: (tensorflow.VariableAggregation|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tensorflow.VariableDef.$Properties;
    }
    interface ISaveSliceInfoDef extends tensorflow.SaveSliceInfoDef.$Properties {
    }
    class SaveSliceInfoDef {
        constructor(properties?: tensorflow.SaveSliceInfoDef.$Properties);
        $unknowns?: Uint8Array[];
        fullName: string;
        fullShape: (number|Long)[];
        varOffset: (number|Long)[];
        varShape: (number|Long)[];
        static encode(message: tensorflow.SaveSliceInfoDef.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.SaveSliceInfoDef & tensorflow.SaveSliceInfoDef.$Shape;
    }
    namespace SaveSliceInfoDef {
        interface $Properties {
            fullName?: (string|null);
            fullShape?: ((number|Long)[]|null);
            varOffset?: ((number|Long)[]|null);
            varShape?: ((number|Long)[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tensorflow.SaveSliceInfoDef.$Properties;
    }
    interface ISavedObjectGraph extends tensorflow.SavedObjectGraph.$Properties {
    }
    class SavedObjectGraph {
        constructor(properties?: tensorflow.SavedObjectGraph.$Properties);
        $unknowns?: Uint8Array[];
        nodes: tensorflow.SavedObject.$Properties[];
        concreteFunctions: { [k: string]: tensorflow.SavedConcreteFunction.$Properties };
        static encode(message: tensorflow.SavedObjectGraph.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.SavedObjectGraph & tensorflow.SavedObjectGraph.$Shape;
    }
    namespace SavedObjectGraph {
        interface $Properties {
            nodes?: (tensorflow.SavedObject.$Properties[]|null);
            concreteFunctions?: ({ [k: string]: tensorflow.SavedConcreteFunction.$Properties }|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          nodes?: tensorflow.SavedObject.$Shape[]|null;
          concreteFunctions?: { [k: string]: tensorflow.SavedConcreteFunction.$Shape }|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface ISavedObject extends tensorflow.SavedObject.$Properties {
    }
    class SavedObject {
        constructor(properties?: tensorflow.SavedObject.$Properties);
        $unknowns?: Uint8Array[];
        children: tensorflow.TrackableObjectGraph.TrackableObject.ObjectReference.$Properties[];
        slotVariables: tensorflow.TrackableObjectGraph.TrackableObject.SlotVariableReference.$Properties[];
        saveableObjects: { [k: string]: tensorflow.SaveableObject.$Properties };
        registeredName: string;
        dependencies: tensorflow.TrackableObjectGraph.TrackableObject.ObjectReference.$Properties[];
        registeredSaver: string;
        userObject?: (tensorflow.SavedUserObject.$Properties|null);
        asset?: (tensorflow.SavedAsset.$Properties|null);
        function?: (tensorflow.SavedFunction.$Properties|null);
        variable?: (tensorflow.SavedVariable.$Properties|null);
        bareConcreteFunction?: (tensorflow.SavedBareConcreteFunction.$Properties|null);
        constant?: (tensorflow.SavedConstant.$Properties|null);
        resource?: (tensorflow.SavedResource.$Properties|null);
        capturedTensor?: (tensorflow.CapturedTensor.$Properties|null);
        kind?: ("userObject"|"asset"|"Function"|"variable"|"bareConcreteFunction"|"constant"|"resource"|"capturedTensor");
        static encode(message: tensorflow.SavedObject.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.SavedObject & tensorflow.SavedObject.$Shape;
    }
    namespace SavedObject {
        interface $Properties {
            children?: (tensorflow.TrackableObjectGraph.TrackableObject.ObjectReference.$Properties[]|null);
            slotVariables?: (tensorflow.TrackableObjectGraph.TrackableObject.SlotVariableReference.$Properties[]|null);
            saveableObjects?: ({ [k: string]: tensorflow.SaveableObject.$Properties }|null);
            registeredName?: (string|null);
            dependencies?: (tensorflow.TrackableObjectGraph.TrackableObject.ObjectReference.$Properties[]|null);
            registeredSaver?: (string|null);
            userObject?: (tensorflow.SavedUserObject.$Properties|null);
            asset?: (tensorflow.SavedAsset.$Properties|null);
            "function"?: (tensorflow.SavedFunction.$Properties|null);
            variable?: (tensorflow.SavedVariable.$Properties|null);
            bareConcreteFunction?: (tensorflow.SavedBareConcreteFunction.$Properties|null);
            constant?: (tensorflow.SavedConstant.$Properties|null);
            resource?: (tensorflow.SavedResource.$Properties|null);
            capturedTensor?: (tensorflow.CapturedTensor.$Properties|null);
            kind?: ("userObject"|"asset"|"Function"|"variable"|"bareConcreteFunction"|"constant"|"resource"|"capturedTensor");
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          children?: tensorflow.TrackableObjectGraph.TrackableObject.ObjectReference.$Shape[]|null;
          slotVariables?: tensorflow.TrackableObjectGraph.TrackableObject.SlotVariableReference.$Shape[]|null;
          saveableObjects?: { [k: string]: tensorflow.SaveableObject.$Shape }|null;
          registeredName?: string|null;
          dependencies?: tensorflow.TrackableObjectGraph.TrackableObject.ObjectReference.$Shape[]|null;
          registeredSaver?: string|null;
          userObject?: tensorflow.SavedUserObject.$Shape|null;
          asset?: tensorflow.SavedAsset.$Shape|null;
          "Function"?: tensorflow.SavedFunction.$Shape|null;
          variable?: tensorflow.SavedVariable.$Shape|null;
          bareConcreteFunction?: tensorflow.SavedBareConcreteFunction.$Shape|null;
          constant?: tensorflow.SavedConstant.$Shape|null;
          resource?: tensorflow.SavedResource.$Shape|null;
          capturedTensor?: tensorflow.CapturedTensor.$Shape|null;
          $unknowns?: Uint8Array[];
        } & (
          ({ kind?: undefined; userObject?: null; asset?: null; "Function"?: null; variable?: null; bareConcreteFunction?: null; constant?: null; resource?: null; capturedTensor?: null }|{ kind?: "userObject"; userObject: tensorflow.SavedUserObject.$Shape; asset?: null; "Function"?: null; variable?: null; bareConcreteFunction?: null; constant?: null; resource?: null; capturedTensor?: null }|{ kind?: "asset"; userObject?: null; asset: tensorflow.SavedAsset.$Shape; "Function"?: null; variable?: null; bareConcreteFunction?: null; constant?: null; resource?: null; capturedTensor?: null }|{ kind?: "Function"; userObject?: null; asset?: null; "Function": tensorflow.SavedFunction.$Shape; variable?: null; bareConcreteFunction?: null; constant?: null; resource?: null; capturedTensor?: null }|{ kind?: "variable"; userObject?: null; asset?: null; "Function"?: null; variable: tensorflow.SavedVariable.$Shape; bareConcreteFunction?: null; constant?: null; resource?: null; capturedTensor?: null }|{ kind?: "bareConcreteFunction"; userObject?: null; asset?: null; "Function"?: null; variable?: null; bareConcreteFunction: tensorflow.SavedBareConcreteFunction.$Shape; constant?: null; resource?: null; capturedTensor?: null }|{ kind?: "constant"; userObject?: null; asset?: null; "Function"?: null; variable?: null; bareConcreteFunction?: null; constant: tensorflow.SavedConstant.$Shape; resource?: null; capturedTensor?: null }|{ kind?: "resource"; userObject?: null; asset?: null; "Function"?: null; variable?: null; bareConcreteFunction?: null; constant?: null; resource: tensorflow.SavedResource.$Shape; capturedTensor?: null }|{ kind?: "capturedTensor"; userObject?: null; asset?: null; "Function"?: null; variable?: null; bareConcreteFunction?: null; constant?: null; resource?: null; capturedTensor: tensorflow.CapturedTensor.$Shape })
        );
    }
    interface ISavedUserObject extends tensorflow.SavedUserObject.$Properties {
    }
    class SavedUserObject {
        constructor(properties?: tensorflow.SavedUserObject.$Properties);
        $unknowns?: Uint8Array[];
        identifier: string;
        version?: (tensorflow.VersionDef.$Properties|null);
        metadata: string;
        static encode(message: tensorflow.SavedUserObject.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.SavedUserObject & tensorflow.SavedUserObject.$Shape;
    }
    namespace SavedUserObject {
        interface $Properties {
            identifier?: (string|null);
            version?: (tensorflow.VersionDef.$Properties|null);
            metadata?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tensorflow.SavedUserObject.$Properties;
    }
    interface ISavedAsset extends tensorflow.SavedAsset.$Properties {
    }
    class SavedAsset {
        constructor(properties?: tensorflow.SavedAsset.$Properties);
        $unknowns?: Uint8Array[];
        assetFileDefIndex: number;
        static encode(message: tensorflow.SavedAsset.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.SavedAsset & tensorflow.SavedAsset.$Shape;
    }
    namespace SavedAsset {
        interface $Properties {
            assetFileDefIndex?: (number|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tensorflow.SavedAsset.$Properties;
    }
    interface ISavedFunction extends tensorflow.SavedFunction.$Properties {
    }
    class SavedFunction {
        constructor(properties?: tensorflow.SavedFunction.$Properties);
        $unknowns?: Uint8Array[];
        concreteFunctions: string[];
        functionSpec?: (tensorflow.FunctionSpec.$Properties|null);
        static encode(message: tensorflow.SavedFunction.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.SavedFunction & tensorflow.SavedFunction.$Shape;
    }
    namespace SavedFunction {
        interface $Properties {
            concreteFunctions?: (string[]|null);
            functionSpec?: (tensorflow.FunctionSpec.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          concreteFunctions?: string[]|null;
          functionSpec?: tensorflow.FunctionSpec.$Shape|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface ICapturedTensor extends tensorflow.CapturedTensor.$Properties {
    }
    class CapturedTensor {
        constructor(properties?: tensorflow.CapturedTensor.$Properties);
        $unknowns?: Uint8Array[];
        name: string;
        concreteFunction: string;
        static encode(message: tensorflow.CapturedTensor.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.CapturedTensor & tensorflow.CapturedTensor.$Shape;
    }
    namespace CapturedTensor {
        interface $Properties {
            name?: (string|null);
            concreteFunction?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tensorflow.CapturedTensor.$Properties;
    }
    interface ISavedConcreteFunction extends tensorflow.SavedConcreteFunction.$Properties {
    }
    class SavedConcreteFunction {
        constructor(properties?: tensorflow.SavedConcreteFunction.$Properties);
        $unknowns?: Uint8Array[];
        boundInputs: number[];
        canonicalizedInputSignature?: (tensorflow.StructuredValue.$Properties|null);
        outputSignature?: (tensorflow.StructuredValue.$Properties|null);
        static encode(message: tensorflow.SavedConcreteFunction.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.SavedConcreteFunction & tensorflow.SavedConcreteFunction.$Shape;
    }
    namespace SavedConcreteFunction {
        interface $Properties {
            boundInputs?: (number[]|null);
            canonicalizedInputSignature?: (tensorflow.StructuredValue.$Properties|null);
            outputSignature?: (tensorflow.StructuredValue.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          boundInputs?: number[]|null;
          canonicalizedInputSignature?: tensorflow.StructuredValue.$Shape|null;
          outputSignature?: tensorflow.StructuredValue.$Shape|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface ISavedBareConcreteFunction extends tensorflow.SavedBareConcreteFunction.$Properties {
    }
    class SavedBareConcreteFunction {
        constructor(properties?: tensorflow.SavedBareConcreteFunction.$Properties);
        $unknowns?: Uint8Array[];
        concreteFunctionName: string;
        argumentKeywords: string[];
        allowedPositionalArguments: (number|Long);
        functionSpec?: (tensorflow.FunctionSpec.$Properties|null);
        static encode(message: tensorflow.SavedBareConcreteFunction.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.SavedBareConcreteFunction & tensorflow.SavedBareConcreteFunction.$Shape;
    }
    namespace SavedBareConcreteFunction {
        interface $Properties {
            concreteFunctionName?: (string|null);
            argumentKeywords?: (string[]|null);
            allowedPositionalArguments?: (number|Long|null);
            functionSpec?: (tensorflow.FunctionSpec.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          concreteFunctionName?: string|null;
          argumentKeywords?: string[]|null;
          allowedPositionalArguments?: number|Long|null;
          functionSpec?: tensorflow.FunctionSpec.$Shape|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface ISavedConstant extends tensorflow.SavedConstant.$Properties {
    }
    class SavedConstant {
        constructor(properties?: tensorflow.SavedConstant.$Properties);
        $unknowns?: Uint8Array[];
        operation: string;
        static encode(message: tensorflow.SavedConstant.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.SavedConstant & tensorflow.SavedConstant.$Shape;
    }
    namespace SavedConstant {
        interface $Properties {
            operation?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tensorflow.SavedConstant.$Properties;
    }
    interface ISavedVariable extends tensorflow.SavedVariable.$Properties {
    }
    class SavedVariable {
        constructor(properties?: tensorflow.SavedVariable.$Properties);
        $unknowns?: Uint8Array[];
        dtype: tensorflow.DataType;
        shape?: (tensorflow.TensorShapeProto.$Properties|null);
        trainable: boolean;
        synchronization: tensorflow.VariableSynchronization;
        aggregation: tensorflow.VariableAggregation;
        name: string;
        device: string;
        experimentalDistributedVariableComponents: tensorflow.SavedVariable.$Properties[];
        static encode(message: tensorflow.SavedVariable.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.SavedVariable & tensorflow.SavedVariable.$Shape;
    }
    namespace SavedVariable {
        interface $Properties {
            dtype?: (tensorflow.DataType|null);
            shape?: (tensorflow.TensorShapeProto.$Properties|null);
            trainable?: (boolean|null);
            synchronization?: (tensorflow.VariableSynchronization|null);
            aggregation?: (tensorflow.VariableAggregation|null);
            name?: (string|null);
            device?: (string|null);
            experimentalDistributedVariableComponents?: (tensorflow.SavedVariable.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tensorflow.SavedVariable.$Properties;
    }
    interface IFunctionSpec extends tensorflow.FunctionSpec.$Properties {
    }
    class FunctionSpec {
        constructor(properties?: tensorflow.FunctionSpec.$Properties);
        $unknowns?: Uint8Array[];
        fullargspec?: (tensorflow.StructuredValue.$Properties|null);
        isMethod: boolean;
        inputSignature?: (tensorflow.StructuredValue.$Properties|null);
        jitCompile: tensorflow.FunctionSpec.JitCompile;
        static encode(message: tensorflow.FunctionSpec.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.FunctionSpec & tensorflow.FunctionSpec.$Shape;
    }
    namespace FunctionSpec {
        interface $Properties {
            fullargspec?: (tensorflow.StructuredValue.$Properties|null);
            isMethod?: (boolean|null);
            inputSignature?: (tensorflow.StructuredValue.$Properties|null);
            jitCompile?: (tensorflow.FunctionSpec.JitCompile|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          fullargspec?: tensorflow.StructuredValue.$Shape|null;
          isMethod?: boolean|null;
          inputSignature?: tensorflow.StructuredValue.$Shape|null;
          jitCompile?: tensorflow.FunctionSpec.JitCompile|null;
          $unknowns?: Uint8Array[];
        };
        enum JitCompile {
            DEFAULT = 0,
            ON = 1,
            OFF = 2
        }
    }
    interface ISavedResource extends tensorflow.SavedResource.$Properties {
    }
    class SavedResource {
        constructor(properties?: tensorflow.SavedResource.$Properties);
        $unknowns?: Uint8Array[];
        device: string;
        static encode(message: tensorflow.SavedResource.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.SavedResource & tensorflow.SavedResource.$Shape;
    }
    namespace SavedResource {
        interface $Properties {
            device?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tensorflow.SavedResource.$Properties;
    }
    interface ISaveableObject extends tensorflow.SaveableObject.$Properties {
    }
    class SaveableObject {
        constructor(properties?: tensorflow.SaveableObject.$Properties);
        $unknowns?: Uint8Array[];
        saveFunction: number;
        restoreFunction: number;
        static encode(message: tensorflow.SaveableObject.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.SaveableObject & tensorflow.SaveableObject.$Shape;
    }
    namespace SaveableObject {
        interface $Properties {
            saveFunction?: (number|null);
            restoreFunction?: (number|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tensorflow.SaveableObject.$Properties;
    }
    interface IStructuredValue extends tensorflow.StructuredValue.$Properties {
    }
    class StructuredValue {
        constructor(properties?: tensorflow.StructuredValue.$Properties);
        $unknowns?: Uint8Array[];
        noneValue?: (tensorflow.NoneValue.$Properties|null);
        float64Value?: (number|null);
        int64Value?: (number|Long|null);
        stringValue?: (string|null);
        boolValue?: (boolean|null);
        tensorShapeValue?: (tensorflow.TensorShapeProto.$Properties|null);
        tensorDtypeValue?: (tensorflow.DataType|null);
        tensorSpecValue?: (tensorflow.TensorSpecProto.$Properties|null);
        typeSpecValue?: (tensorflow.TypeSpecProto.$Properties|null);
        boundedTensorSpecValue?: (tensorflow.BoundedTensorSpecProto.$Properties|null);
        listValue?: (tensorflow.ListValue.$Properties|null);
        tupleValue?: (tensorflow.TupleValue.$Properties|null);
        dictValue?: (tensorflow.DictValue.$Properties|null);
        namedTupleValue?: (tensorflow.NamedTupleValue.$Properties|null);
        tensorValue?: (tensorflow.TensorProto.$Properties|null);
        numpyValue?: (tensorflow.TensorProto.$Properties|null);
        kind?: ("noneValue"|"float64Value"|"int64Value"|"stringValue"|"boolValue"|"tensorShapeValue"|"tensorDtypeValue"|"tensorSpecValue"|"typeSpecValue"|"boundedTensorSpecValue"|"listValue"|"tupleValue"|"dictValue"|"namedTupleValue"|"tensorValue"|"numpyValue");
        static encode(message: tensorflow.StructuredValue.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.StructuredValue & tensorflow.StructuredValue.$Shape;
    }
    namespace StructuredValue {
        interface $Properties {
            noneValue?: (tensorflow.NoneValue.$Properties|null);
            float64Value?: (number|null);
            int64Value?: (number|Long|null);
            stringValue?: (string|null);
            boolValue?: (boolean|null);
            tensorShapeValue?: (tensorflow.TensorShapeProto.$Properties|null);
            tensorDtypeValue?: (tensorflow.DataType|null);
            tensorSpecValue?: (tensorflow.TensorSpecProto.$Properties|null);
            typeSpecValue?: (tensorflow.TypeSpecProto.$Properties|null);
            boundedTensorSpecValue?: (tensorflow.BoundedTensorSpecProto.$Properties|null);
            listValue?: (tensorflow.ListValue.$Properties|null);
            tupleValue?: (tensorflow.TupleValue.$Properties|null);
            dictValue?: (tensorflow.DictValue.$Properties|null);
            namedTupleValue?: (tensorflow.NamedTupleValue.$Properties|null);
            tensorValue?: (tensorflow.TensorProto.$Properties|null);
            numpyValue?: (tensorflow.TensorProto.$Properties|null);
            kind?: ("noneValue"|"float64Value"|"int64Value"|"stringValue"|"boolValue"|"tensorShapeValue"|"tensorDtypeValue"|"tensorSpecValue"|"typeSpecValue"|"boundedTensorSpecValue"|"listValue"|"tupleValue"|"dictValue"|"namedTupleValue"|"tensorValue"|"numpyValue");
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          noneValue?: tensorflow.NoneValue.$Shape|null;
          float64Value?: number|null;
          int64Value?: number|Long|null;
          stringValue?: string|null;
          boolValue?: boolean|null;
          tensorShapeValue?: tensorflow.TensorShapeProto.$Shape|null;
          tensorDtypeValue?: tensorflow.DataType|null;
          tensorSpecValue?: tensorflow.TensorSpecProto.$Shape|null;
          typeSpecValue?: tensorflow.TypeSpecProto.$Shape|null;
          boundedTensorSpecValue?: tensorflow.BoundedTensorSpecProto.$Shape|null;
          listValue?: tensorflow.ListValue.$Shape|null;
          tupleValue?: tensorflow.TupleValue.$Shape|null;
          dictValue?: tensorflow.DictValue.$Shape|null;
          namedTupleValue?: tensorflow.NamedTupleValue.$Shape|null;
          tensorValue?: tensorflow.TensorProto.$Shape|null;
          numpyValue?: tensorflow.TensorProto.$Shape|null;
          $unknowns?: Uint8Array[];
        } & (
          ({ kind?: undefined; noneValue?: null; float64Value?: null; int64Value?: null; stringValue?: null; boolValue?: null; tensorShapeValue?: null; tensorDtypeValue?: null; tensorSpecValue?: null; typeSpecValue?: null; boundedTensorSpecValue?: null; listValue?: null; tupleValue?: null; dictValue?: null; namedTupleValue?: null; tensorValue?: null; numpyValue?: null }|{ kind?: "noneValue"; noneValue: tensorflow.NoneValue.$Shape; float64Value?: null; int64Value?: null; stringValue?: null; boolValue?: null; tensorShapeValue?: null; tensorDtypeValue?: null; tensorSpecValue?: null; typeSpecValue?: null; boundedTensorSpecValue?: null; listValue?: null; tupleValue?: null; dictValue?: null; namedTupleValue?: null; tensorValue?: null; numpyValue?: null }|{ kind?: "float64Value"; noneValue?: null; float64Value: number; int64Value?: null; stringValue?: null; boolValue?: null; tensorShapeValue?: null; tensorDtypeValue?: null; tensorSpecValue?: null; typeSpecValue?: null; boundedTensorSpecValue?: null; listValue?: null; tupleValue?: null; dictValue?: null; namedTupleValue?: null; tensorValue?: null; numpyValue?: null }|{ kind?: "int64Value"; noneValue?: null; float64Value?: null; int64Value: number|Long; stringValue?: null; boolValue?: null; tensorShapeValue?: null; tensorDtypeValue?: null; tensorSpecValue?: null; typeSpecValue?: null; boundedTensorSpecValue?: null; listValue?: null; tupleValue?: null; dictValue?: null; namedTupleValue?: null; tensorValue?: null; numpyValue?: null }|{ kind?: "stringValue"; noneValue?: null; float64Value?: null; int64Value?: null; stringValue: string; boolValue?: null; tensorShapeValue?: null; tensorDtypeValue?: null; tensorSpecValue?: null; typeSpecValue?: null; boundedTensorSpecValue?: null; listValue?: null; tupleValue?: null; dictValue?: null; namedTupleValue?: null; tensorValue?: null; numpyValue?: null }|{ kind?: "boolValue"; noneValue?: null; float64Value?: null; int64Value?: null; stringValue?: null; boolValue: boolean; tensorShapeValue?: null; tensorDtypeValue?: null; tensorSpecValue?: null; typeSpecValue?: null; boundedTensorSpecValue?: null; listValue?: null; tupleValue?: null; dictValue?: null; namedTupleValue?: null; tensorValue?: null; numpyValue?: null }|{ kind?: "tensorShapeValue"; noneValue?: null; float64Value?: null; int64Value?: null; stringValue?: null; boolValue?: null; tensorShapeValue: tensorflow.TensorShapeProto.$Shape; tensorDtypeValue?: null; tensorSpecValue?: null; typeSpecValue?: null; boundedTensorSpecValue?: null; listValue?: null; tupleValue?: null; dictValue?: null; namedTupleValue?: null; tensorValue?: null; numpyValue?: null }|{ kind?: "tensorDtypeValue"; noneValue?: null; float64Value?: null; int64Value?: null; stringValue?: null; boolValue?: null; tensorShapeValue?: null; tensorDtypeValue: tensorflow.DataType; tensorSpecValue?: null; typeSpecValue?: null; boundedTensorSpecValue?: null; listValue?: null; tupleValue?: null; dictValue?: null; namedTupleValue?: null; tensorValue?: null; numpyValue?: null }|{ kind?: "tensorSpecValue"; noneValue?: null; float64Value?: null; int64Value?: null; stringValue?: null; boolValue?: null; tensorShapeValue?: null; tensorDtypeValue?: null; tensorSpecValue: tensorflow.TensorSpecProto.$Shape; typeSpecValue?: null; boundedTensorSpecValue?: null; listValue?: null; tupleValue?: null; dictValue?: null; namedTupleValue?: null; tensorValue?: null; numpyValue?: null }|{ kind?: "typeSpecValue"; noneValue?: null; float64Value?: null; int64Value?: null; stringValue?: null; boolValue?: null; tensorShapeValue?: null; tensorDtypeValue?: null; tensorSpecValue?: null; typeSpecValue: tensorflow.TypeSpecProto.$Shape; boundedTensorSpecValue?: null; listValue?: null; tupleValue?: null; dictValue?: null; namedTupleValue?: null; tensorValue?: null; numpyValue?: null }|{ kind?: "boundedTensorSpecValue"; noneValue?: null; float64Value?: null; int64Value?: null; stringValue?: null; boolValue?: null; tensorShapeValue?: null; tensorDtypeValue?: null; tensorSpecValue?: null; typeSpecValue?: null; boundedTensorSpecValue: tensorflow.BoundedTensorSpecProto.$Shape; listValue?: null; tupleValue?: null; dictValue?: null; namedTupleValue?: null; tensorValue?: null; numpyValue?: null }|{ kind?: "listValue"; noneValue?: null; float64Value?: null; int64Value?: null; stringValue?: null; boolValue?: null; tensorShapeValue?: null; tensorDtypeValue?: null; tensorSpecValue?: null; typeSpecValue?: null; boundedTensorSpecValue?: null; listValue: tensorflow.ListValue.$Shape; tupleValue?: null; dictValue?: null; namedTupleValue?: null; tensorValue?: null; numpyValue?: null }|{ kind?: "tupleValue"; noneValue?: null; float64Value?: null; int64Value?: null; stringValue?: null; boolValue?: null; tensorShapeValue?: null; tensorDtypeValue?: null; tensorSpecValue?: null; typeSpecValue?: null; boundedTensorSpecValue?: null; listValue?: null; tupleValue: tensorflow.TupleValue.$Shape; dictValue?: null; namedTupleValue?: null; tensorValue?: null; numpyValue?: null }|{ kind?: "dictValue"; noneValue?: null; float64Value?: null; int64Value?: null; stringValue?: null; boolValue?: null; tensorShapeValue?: null; tensorDtypeValue?: null; tensorSpecValue?: null; typeSpecValue?: null; boundedTensorSpecValue?: null; listValue?: null; tupleValue?: null; dictValue: tensorflow.DictValue.$Shape; namedTupleValue?: null; tensorValue?: null; numpyValue?: null }|{ kind?: "namedTupleValue"; noneValue?: null; float64Value?: null; int64Value?: null; stringValue?: null; boolValue?: null; tensorShapeValue?: null; tensorDtypeValue?: null; tensorSpecValue?: null; typeSpecValue?: null; boundedTensorSpecValue?: null; listValue?: null; tupleValue?: null; dictValue?: null; namedTupleValue: tensorflow.NamedTupleValue.$Shape; tensorValue?: null; numpyValue?: null }|{ kind?: "tensorValue"; noneValue?: null; float64Value?: null; int64Value?: null; stringValue?: null; boolValue?: null; tensorShapeValue?: null; tensorDtypeValue?: null; tensorSpecValue?: null; typeSpecValue?: null; boundedTensorSpecValue?: null; listValue?: null; tupleValue?: null; dictValue?: null; namedTupleValue?: null; tensorValue: tensorflow.TensorProto.$Shape; numpyValue?: null }|{ kind?: "numpyValue"; noneValue?: null; float64Value?: null; int64Value?: null; stringValue?: null; boolValue?: null; tensorShapeValue?: null; tensorDtypeValue?: null; tensorSpecValue?: null; typeSpecValue?: null; boundedTensorSpecValue?: null; listValue?: null; tupleValue?: null; dictValue?: null; namedTupleValue?: null; tensorValue?: null; numpyValue: tensorflow.TensorProto.$Shape })
        );
    }
    interface INoneValue extends tensorflow.NoneValue.$Properties {
    }
    class NoneValue {
        constructor(properties?: tensorflow.NoneValue.$Properties);
        $unknowns?: Uint8Array[];
        static encode(message: tensorflow.NoneValue.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.NoneValue & tensorflow.NoneValue.$Shape;
    }
    namespace NoneValue {
        interface $Properties {
            $unknowns?: Uint8Array[];
        }
        type $Shape = tensorflow.NoneValue.$Properties;
    }
    interface IListValue extends tensorflow.ListValue.$Properties {
    }
    class ListValue {
        constructor(properties?: tensorflow.ListValue.$Properties);
        $unknowns?: Uint8Array[];
        values: tensorflow.StructuredValue.$Properties[];
        static encode(message: tensorflow.ListValue.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.ListValue & tensorflow.ListValue.$Shape;
    }
    namespace ListValue {
        interface $Properties {
            values?: (tensorflow.StructuredValue.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          values?: tensorflow.StructuredValue.$Shape[]|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface ITupleValue extends tensorflow.TupleValue.$Properties {
    }
    class TupleValue {
        constructor(properties?: tensorflow.TupleValue.$Properties);
        $unknowns?: Uint8Array[];
        values: tensorflow.StructuredValue.$Properties[];
        static encode(message: tensorflow.TupleValue.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.TupleValue & tensorflow.TupleValue.$Shape;
    }
    namespace TupleValue {
        interface $Properties {
            values?: (tensorflow.StructuredValue.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          values?: tensorflow.StructuredValue.$Shape[]|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface IDictValue extends tensorflow.DictValue.$Properties {
    }
    class DictValue {
        constructor(properties?: tensorflow.DictValue.$Properties);
        $unknowns?: Uint8Array[];
        fields: { [k: string]: tensorflow.StructuredValue.$Properties };
        static encode(message: tensorflow.DictValue.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.DictValue & tensorflow.DictValue.$Shape;
    }
    namespace DictValue {
        interface $Properties {
            fields?: ({ [k: string]: tensorflow.StructuredValue.$Properties }|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          fields?: { [k: string]: tensorflow.StructuredValue.$Shape }|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface IPairValue extends tensorflow.PairValue.$Properties {
    }
    class PairValue {
        constructor(properties?: tensorflow.PairValue.$Properties);
        $unknowns?: Uint8Array[];
        key: string;
        value?: (tensorflow.StructuredValue.$Properties|null);
        static encode(message: tensorflow.PairValue.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.PairValue & tensorflow.PairValue.$Shape;
    }
    namespace PairValue {
        interface $Properties {
            key?: (string|null);
            value?: (tensorflow.StructuredValue.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          key?: string|null;
          value?: tensorflow.StructuredValue.$Shape|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface INamedTupleValue extends tensorflow.NamedTupleValue.$Properties {
    }
    class NamedTupleValue {
        constructor(properties?: tensorflow.NamedTupleValue.$Properties);
        $unknowns?: Uint8Array[];
        name: string;
        values: tensorflow.PairValue.$Properties[];
        static encode(message: tensorflow.NamedTupleValue.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.NamedTupleValue & tensorflow.NamedTupleValue.$Shape;
    }
    namespace NamedTupleValue {
        interface $Properties {
            name?: (string|null);
            values?: (tensorflow.PairValue.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          name?: string|null;
          values?: tensorflow.PairValue.$Shape[]|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface ITensorSpecProto extends tensorflow.TensorSpecProto.$Properties {
    }
    class TensorSpecProto {
        constructor(properties?: tensorflow.TensorSpecProto.$Properties);
        $unknowns?: Uint8Array[];
        name: string;
        shape?: (tensorflow.TensorShapeProto.$Properties|null);
        dtype: tensorflow.DataType;
        static encode(message: tensorflow.TensorSpecProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.TensorSpecProto & tensorflow.TensorSpecProto.$Shape;
    }
    namespace TensorSpecProto {
        interface $Properties {
            name?: (string|null);
            shape?: (tensorflow.TensorShapeProto.$Properties|null);
            dtype?: (tensorflow.DataType|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tensorflow.TensorSpecProto.$Properties;
    }
    interface IBoundedTensorSpecProto extends tensorflow.BoundedTensorSpecProto.$Properties {
    }
    class BoundedTensorSpecProto {
        constructor(properties?: tensorflow.BoundedTensorSpecProto.$Properties);
        $unknowns?: Uint8Array[];
        name: string;
        shape?: (tensorflow.TensorShapeProto.$Properties|null);
        dtype: tensorflow.DataType;
        minimum?: (tensorflow.TensorProto.$Properties|null);
        maximum?: (tensorflow.TensorProto.$Properties|null);
        static encode(message: tensorflow.BoundedTensorSpecProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.BoundedTensorSpecProto & tensorflow.BoundedTensorSpecProto.$Shape;
    }
    namespace BoundedTensorSpecProto {
        interface $Properties {
            name?: (string|null);
            shape?: (tensorflow.TensorShapeProto.$Properties|null);
            dtype?: (tensorflow.DataType|null);
            minimum?: (tensorflow.TensorProto.$Properties|null);
            maximum?: (tensorflow.TensorProto.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tensorflow.BoundedTensorSpecProto.$Properties;
    }
    interface ITypeSpecProto extends tensorflow.TypeSpecProto.$Properties {
    }
    class TypeSpecProto {
        constructor(properties?: tensorflow.TypeSpecProto.$Properties);
        $unknowns?: Uint8Array[];
        typeSpecClass: tensorflow.TypeSpecProto.TypeSpecClass;
        typeState?: (tensorflow.StructuredValue.$Properties|null);
        typeSpecClassName: string;
        numFlatComponents: number;
        static encode(message: tensorflow.TypeSpecProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.TypeSpecProto & tensorflow.TypeSpecProto.$Shape;
    }
    namespace TypeSpecProto {
        interface $Properties {
            typeSpecClass?: (tensorflow.TypeSpecProto.TypeSpecClass|null);
            typeState?: (tensorflow.StructuredValue.$Properties|null);
            typeSpecClassName?: (string|null);
            numFlatComponents?: (number|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          typeSpecClass?: tensorflow.TypeSpecProto.TypeSpecClass|null;
          typeState?: tensorflow.StructuredValue.$Shape|null;
          typeSpecClassName?: string|null;
          numFlatComponents?: number|null;
          $unknowns?: Uint8Array[];
        };
        enum TypeSpecClass {
            UNKNOWN = 0,
            SPARSE_TENSOR_SPEC = 1,
            INDEXED_SLICES_SPEC = 2,
            RAGGED_TENSOR_SPEC = 3,
            TENSOR_ARRAY_SPEC = 4,
            DATA_DATASET_SPEC = 5,
            DATA_ITERATOR_SPEC = 6,
            OPTIONAL_SPEC = 7,
            PER_REPLICA_SPEC = 8,
            VARIABLE_SPEC = 9,
            ROW_PARTITION_SPEC = 10,
            REGISTERED_TYPE_SPEC = 12,
            EXTENSION_TYPE_SPEC = 13
        }
    }
    interface ITrackableObjectGraph extends tensorflow.TrackableObjectGraph.$Properties {
    }
    class TrackableObjectGraph {
        constructor(properties?: tensorflow.TrackableObjectGraph.$Properties);
        $unknowns?: Uint8Array[];
        nodes: tensorflow.TrackableObjectGraph.TrackableObject.$Properties[];
        static encode(message: tensorflow.TrackableObjectGraph.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.TrackableObjectGraph & tensorflow.TrackableObjectGraph.$Shape;
    }
    namespace TrackableObjectGraph {
        interface $Properties {
            nodes?: (tensorflow.TrackableObjectGraph.TrackableObject.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tensorflow.TrackableObjectGraph.$Properties;
        interface ITrackableObject extends tensorflow.TrackableObjectGraph.TrackableObject.$Properties {
        }
        class TrackableObject {
            constructor(properties?: tensorflow.TrackableObjectGraph.TrackableObject.$Properties);
            $unknowns?: Uint8Array[];
            children: tensorflow.TrackableObjectGraph.TrackableObject.ObjectReference.$Properties[];
            attributes: tensorflow.TrackableObjectGraph.TrackableObject.SerializedTensor.$Properties[];
            slotVariables: tensorflow.TrackableObjectGraph.TrackableObject.SlotVariableReference.$Properties[];
            registeredSaver?: (tensorflow.RegisteredSaver.$Properties|null);
            static encode(message: tensorflow.TrackableObjectGraph.TrackableObject.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.TrackableObjectGraph.TrackableObject & tensorflow.TrackableObjectGraph.TrackableObject.$Shape;
        }
        namespace TrackableObject {
            interface $Properties {
                children?: (tensorflow.TrackableObjectGraph.TrackableObject.ObjectReference.$Properties[]|null);
                attributes?: (tensorflow.TrackableObjectGraph.TrackableObject.SerializedTensor.$Properties[]|null);
                slotVariables?: (tensorflow.TrackableObjectGraph.TrackableObject.SlotVariableReference.$Properties[]|null);
                registeredSaver?: (tensorflow.RegisteredSaver.$Properties|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = tensorflow.TrackableObjectGraph.TrackableObject.$Properties;
            interface IObjectReference extends tensorflow.TrackableObjectGraph.TrackableObject.ObjectReference.$Properties {
            }
            class ObjectReference {
                constructor(properties?: tensorflow.TrackableObjectGraph.TrackableObject.ObjectReference.$Properties);
                $unknowns?: Uint8Array[];
                nodeId: number;
                localName: string;
                static encode(message: tensorflow.TrackableObjectGraph.TrackableObject.ObjectReference.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.TrackableObjectGraph.TrackableObject.ObjectReference & tensorflow.TrackableObjectGraph.TrackableObject.ObjectReference.$Shape;
            }
            namespace ObjectReference {
                interface $Properties {
                    nodeId?: (number|null);
                    localName?: (string|null);
                    $unknowns?: Uint8Array[];
                }
                type $Shape = tensorflow.TrackableObjectGraph.TrackableObject.ObjectReference.$Properties;
            }
            interface ISerializedTensor extends tensorflow.TrackableObjectGraph.TrackableObject.SerializedTensor.$Properties {
            }
            class SerializedTensor {
                constructor(properties?: tensorflow.TrackableObjectGraph.TrackableObject.SerializedTensor.$Properties);
                $unknowns?: Uint8Array[];
                name: string;
                fullName: string;
                checkpointKey: string;
                static encode(message: tensorflow.TrackableObjectGraph.TrackableObject.SerializedTensor.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.TrackableObjectGraph.TrackableObject.SerializedTensor & tensorflow.TrackableObjectGraph.TrackableObject.SerializedTensor.$Shape;
            }
            namespace SerializedTensor {
                interface $Properties {
                    name?: (string|null);
                    fullName?: (string|null);
                    checkpointKey?: (string|null);
                    $unknowns?: Uint8Array[];
                }
                type $Shape = tensorflow.TrackableObjectGraph.TrackableObject.SerializedTensor.$Properties;
            }
            interface ISlotVariableReference extends tensorflow.TrackableObjectGraph.TrackableObject.SlotVariableReference.$Properties {
            }
            class SlotVariableReference {
                constructor(properties?: tensorflow.TrackableObjectGraph.TrackableObject.SlotVariableReference.$Properties);
                $unknowns?: Uint8Array[];
                originalVariableNodeId: number;
                slotName: string;
                slotVariableNodeId: number;
                static encode(message: tensorflow.TrackableObjectGraph.TrackableObject.SlotVariableReference.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.TrackableObjectGraph.TrackableObject.SlotVariableReference & tensorflow.TrackableObjectGraph.TrackableObject.SlotVariableReference.$Shape;
            }
            namespace SlotVariableReference {
                interface $Properties {
                    originalVariableNodeId?: (number|null);
                    slotName?: (string|null);
                    slotVariableNodeId?: (number|null);
                    $unknowns?: Uint8Array[];
                }
                type $Shape = tensorflow.TrackableObjectGraph.TrackableObject.SlotVariableReference.$Properties;
            }
        }
    }
    interface IRegisteredSaver extends tensorflow.RegisteredSaver.$Properties {
    }
    class RegisteredSaver {
        constructor(properties?: tensorflow.RegisteredSaver.$Properties);
        $unknowns?: Uint8Array[];
        name: string;
        objectName: string;
        static encode(message: tensorflow.RegisteredSaver.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.RegisteredSaver & tensorflow.RegisteredSaver.$Shape;
    }
    namespace RegisteredSaver {
        interface $Properties {
            name?: (string|null);
            objectName?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tensorflow.RegisteredSaver.$Properties;
    }
    interface IBundleHeaderProto extends tensorflow.BundleHeaderProto.$Properties {
    }
    class BundleHeaderProto {
        constructor(properties?: tensorflow.BundleHeaderProto.$Properties);
        $unknowns?: Uint8Array[];
        numShards: number;
        endianness: tensorflow.BundleHeaderProto.Endianness;
        version?: (tensorflow.VersionDef.$Properties|null);
        static encode(message: tensorflow.BundleHeaderProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.BundleHeaderProto & tensorflow.BundleHeaderProto.$Shape;
    }
    namespace BundleHeaderProto {
        interface $Properties {
            numShards?: (number|null);
            endianness?: (tensorflow.BundleHeaderProto.Endianness|null);
            version?: (tensorflow.VersionDef.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tensorflow.BundleHeaderProto.$Properties;
        enum Endianness {
            LITTLE = 0,
            BIG = 1
        }
    }
    interface IBundleEntryProto extends tensorflow.BundleEntryProto.$Properties {
    }
    class BundleEntryProto {
        constructor(properties?: tensorflow.BundleEntryProto.$Properties);
        $unknowns?: Uint8Array[];
        dtype: tensorflow.DataType;
        shape?: (tensorflow.TensorShapeProto.$Properties|null);
        shardId: number;
        offset: (number|Long);
        size: (number|Long);
        crc32c: number;
        slices: tensorflow.TensorSliceProto.$Properties[];
        static encode(message: tensorflow.BundleEntryProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.BundleEntryProto & tensorflow.BundleEntryProto.$Shape;
    }
    namespace BundleEntryProto {
        interface $Properties {
            dtype?: (tensorflow.DataType|null);
            shape?: (tensorflow.TensorShapeProto.$Properties|null);
            shardId?: (number|null);
            offset?: (number|Long|null);
            size?: (number|Long|null);
            crc32c?: (number|null);
            slices?: (tensorflow.TensorSliceProto.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          dtype?: tensorflow.DataType|null;
          shape?: tensorflow.TensorShapeProto.$Shape|null;
          shardId?: number|null;
          offset?: number|Long|null;
          size?: number|Long|null;
          crc32c?: number|null;
          slices?: tensorflow.TensorSliceProto.$Shape[]|null;
          $unknowns?: Uint8Array[];
        };
    }
    namespace tf2xla {
        interface ITensorId extends tensorflow.tf2xla.TensorId.$Properties {
        }
        class TensorId {
            constructor(properties?: tensorflow.tf2xla.TensorId.$Properties);
            $unknowns?: Uint8Array[];
            nodeName: string;
            outputIndex: (number|Long);
            static encode(message: tensorflow.tf2xla.TensorId.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.tf2xla.TensorId & tensorflow.tf2xla.TensorId.$Shape;
        }
        namespace TensorId {
            interface $Properties {
                nodeName?: (string|null);
                outputIndex?: (number|Long|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = tensorflow.tf2xla.TensorId.$Properties;
        }
        interface IFeed extends tensorflow.tf2xla.Feed.$Properties {
        }
        class Feed {
            constructor(properties?: tensorflow.tf2xla.Feed.$Properties);
            $unknowns?: Uint8Array[];
            id?: (tensorflow.tf2xla.TensorId.$Properties|null);
            shape?: (tensorflow.TensorShapeProto.$Properties|null);
            name: string;
            type: tensorflow.DataType;
            static encode(message: tensorflow.tf2xla.Feed.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.tf2xla.Feed & tensorflow.tf2xla.Feed.$Shape;
        }
        namespace Feed {
            interface $Properties {
                id?: (tensorflow.tf2xla.TensorId.$Properties|null);
                shape?: (tensorflow.TensorShapeProto.$Properties|null);
                name?: (string|null);
                type?: (tensorflow.DataType|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = tensorflow.tf2xla.Feed.$Properties;
        }
        interface IFetch extends tensorflow.tf2xla.Fetch.$Properties {
        }
        class Fetch {
            constructor(properties?: tensorflow.tf2xla.Fetch.$Properties);
            $unknowns?: Uint8Array[];
            id?: (tensorflow.tf2xla.TensorId.$Properties|null);
            name: string;
            shape?: (tensorflow.TensorShapeProto.$Properties|null);
            type: tensorflow.DataType;
            static encode(message: tensorflow.tf2xla.Fetch.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.tf2xla.Fetch & tensorflow.tf2xla.Fetch.$Shape;
        }
        namespace Fetch {
            interface $Properties {
                id?: (tensorflow.tf2xla.TensorId.$Properties|null);
                name?: (string|null);
                shape?: (tensorflow.TensorShapeProto.$Properties|null);
                type?: (tensorflow.DataType|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = tensorflow.tf2xla.Fetch.$Properties;
        }
        interface IVariable extends tensorflow.tf2xla.Variable.$Properties {
        }
        class Variable {
            constructor(properties?: tensorflow.tf2xla.Variable.$Properties);
            $unknowns?: Uint8Array[];
            nodeName: string;
            name: string;
            shape?: (tensorflow.TensorShapeProto.$Properties|null);
            type: tensorflow.DataType;
            readonly: boolean;
            static encode(message: tensorflow.tf2xla.Variable.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.tf2xla.Variable & tensorflow.tf2xla.Variable.$Shape;
        }
        namespace Variable {
            interface $Properties {
                nodeName?: (string|null);
                name?: (string|null);
                shape?: (tensorflow.TensorShapeProto.$Properties|null);
                type?: (tensorflow.DataType|null);
                readonly?: (boolean|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = tensorflow.tf2xla.Variable.$Properties;
        }
        interface IConfig extends tensorflow.tf2xla.Config.$Properties {
        }
        class Config {
            constructor(properties?: tensorflow.tf2xla.Config.$Properties);
            $unknowns?: Uint8Array[];
            feed: tensorflow.tf2xla.Feed.$Properties[];
            fetch: tensorflow.tf2xla.Fetch.$Properties[];
            variable: tensorflow.tf2xla.Variable.$Properties[];
            static encode(message: tensorflow.tf2xla.Config.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.tf2xla.Config & tensorflow.tf2xla.Config.$Shape;
        }
        namespace Config {
            interface $Properties {
                feed?: (tensorflow.tf2xla.Feed.$Properties[]|null);
                fetch?: (tensorflow.tf2xla.Fetch.$Properties[]|null);
                variable?: (tensorflow.tf2xla.Variable.$Properties[]|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = tensorflow.tf2xla.Config.$Properties;
        }
        interface IXlaArgumentProto extends tensorflow.tf2xla.XlaArgumentProto.$Properties {
        }
        class XlaArgumentProto {
            constructor(properties?: tensorflow.tf2xla.XlaArgumentProto.$Properties);
            $unknowns?: Uint8Array[];
            kind: number;
            type: tensorflow.DataType;
            shape?: (tensorflow.tf2xla.XlaArgumentProto.Shape.$Properties|null);
            constantValue?: (tensorflow.TensorProto.$Properties|null);
            valueBound?: (tensorflow.TensorProto.$Properties|null);
            valueDynamism?: (tensorflow.TensorProto.$Properties|null);
            name: string;
            nodeName: string;
            resourceKind: number;
            initialized: boolean;
            fastMem: boolean;
            maxArraySize: (number|Long);
            tensorArrayGradients: string[];
            isSameDataAcrossReplicas: boolean;
            requiresBroadcast: boolean;
            static encode(message: tensorflow.tf2xla.XlaArgumentProto.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.tf2xla.XlaArgumentProto & tensorflow.tf2xla.XlaArgumentProto.$Shape;
        }
        namespace XlaArgumentProto {
            interface $Properties {
                kind?: (number|null);
                type?: (tensorflow.DataType|null);
                shape?: (tensorflow.tf2xla.XlaArgumentProto.Shape.$Properties|null);
                constantValue?: (tensorflow.TensorProto.$Properties|null);
                valueBound?: (tensorflow.TensorProto.$Properties|null);
                valueDynamism?: (tensorflow.TensorProto.$Properties|null);
                name?: (string|null);
                nodeName?: (string|null);
                resourceKind?: (number|null);
                initialized?: (boolean|null);
                fastMem?: (boolean|null);
                maxArraySize?: (number|Long|null);
                tensorArrayGradients?: (string[]|null);
                isSameDataAcrossReplicas?: (boolean|null);
                requiresBroadcast?: (boolean|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = {
              kind?: number|null;
              type?: tensorflow.DataType|null;
              shape?: tensorflow.tf2xla.XlaArgumentProto.Shape.$Shape|null;
              constantValue?: tensorflow.TensorProto.$Shape|null;
              valueBound?: tensorflow.TensorProto.$Shape|null;
              valueDynamism?: tensorflow.TensorProto.$Shape|null;
              name?: string|null;
              nodeName?: string|null;
              resourceKind?: number|null;
              initialized?: boolean|null;
              fastMem?: boolean|null;
              maxArraySize?: number|Long|null;
              tensorArrayGradients?: string[]|null;
              isSameDataAcrossReplicas?: boolean|null;
              requiresBroadcast?: boolean|null;
              $unknowns?: Uint8Array[];
            };
            interface IShape extends tensorflow.tf2xla.XlaArgumentProto.Shape.$Properties {
            }
            class Shape {
                constructor(properties?: tensorflow.tf2xla.XlaArgumentProto.Shape.$Properties);
                $unknowns?: Uint8Array[];
                tensorShape?: (tensorflow.TensorShapeProto.$Properties|null);
                xlaShape?: ($xla.ShapeProto.$Properties|null);
                shape?: ("tensorShape"|"xlaShape");
                static encode(message: tensorflow.tf2xla.XlaArgumentProto.Shape.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.tf2xla.XlaArgumentProto.Shape & tensorflow.tf2xla.XlaArgumentProto.Shape.$Shape;
            }
            namespace Shape {
                interface $Properties {
                    tensorShape?: (tensorflow.TensorShapeProto.$Properties|null);
                    xlaShape?: ($xla.ShapeProto.$Properties|null);
                    shape?: ("tensorShape"|"xlaShape");
                    $unknowns?: Uint8Array[];
                }
                type $Shape = {
                  tensorShape?: tensorflow.TensorShapeProto.$Shape|null;
                  xlaShape?: $xla.ShapeProto.$Shape|null;
                  $unknowns?: Uint8Array[];
                } & (
                  ({ shape?: undefined; tensorShape?: null; xlaShape?: null }|{ shape?: "tensorShape"; tensorShape: tensorflow.TensorShapeProto.$Shape; xlaShape?: null }|{ shape?: "xlaShape"; tensorShape?: null; xlaShape: $xla.ShapeProto.$Shape })
                );
            }
        }
    }
    interface IXlaSerializedCacheKey extends tensorflow.XlaSerializedCacheKey.$Properties {
    }
    class XlaSerializedCacheKey {
        constructor(properties?: tensorflow.XlaSerializedCacheKey.$Properties);
        $unknowns?: Uint8Array[];
        signatureFingerprint: (number|Long);
        clusterFingerprint: (number|Long);
        deviceType: string;
        prefix: string;
        compiledUsingPjrt: boolean;
        static encode(message: tensorflow.XlaSerializedCacheKey.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.XlaSerializedCacheKey & tensorflow.XlaSerializedCacheKey.$Shape;
    }
    namespace XlaSerializedCacheKey {
        interface $Properties {
            signatureFingerprint?: (number|Long|null);
            clusterFingerprint?: (number|Long|null);
            deviceType?: (string|null);
            prefix?: (string|null);
            compiledUsingPjrt?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tensorflow.XlaSerializedCacheKey.$Properties;
    }
    interface IXlaSerializedCacheEntry extends tensorflow.XlaSerializedCacheEntry.$Properties {
    }
    class XlaSerializedCacheEntry {
        constructor(properties?: tensorflow.XlaSerializedCacheEntry.$Properties);
        $unknowns?: Uint8Array[];
        key?: (tensorflow.XlaSerializedCacheKey.$Properties|null);
        hloModule?: ($xla.HloModuleProto.$Properties|null);
        executable: Uint8Array;
        static encode(message: tensorflow.XlaSerializedCacheEntry.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.XlaSerializedCacheEntry & tensorflow.XlaSerializedCacheEntry.$Shape;
    }
    namespace XlaSerializedCacheEntry {
        interface $Properties {
            key?: (tensorflow.XlaSerializedCacheKey.$Properties|null);
            hloModule?: ($xla.HloModuleProto.$Properties|null);
            executable?: (Uint8Array|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          key?: tensorflow.XlaSerializedCacheKey.$Shape|null;
          hloModule?: $xla.HloModuleProto.$Shape|null;
          executable?: Uint8Array|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface ITfGraphToHloCompilerOptions extends tensorflow.TfGraphToHloCompilerOptions.$Properties {
    }
    class TfGraphToHloCompilerOptions {
        constructor(properties?: tensorflow.TfGraphToHloCompilerOptions.$Properties);
        $unknowns?: Uint8Array[];
        deviceType: string;
        flibDef?: (tensorflow.FunctionDefLibrary.$Properties|null);
        graphDefVersion: number;
        static encode(message: tensorflow.TfGraphToHloCompilerOptions.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.TfGraphToHloCompilerOptions & tensorflow.TfGraphToHloCompilerOptions.$Shape;
    }
    namespace TfGraphToHloCompilerOptions {
        interface $Properties {
            deviceType?: (string|null);
            flibDef?: (tensorflow.FunctionDefLibrary.$Properties|null);
            graphDefVersion?: (number|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          deviceType?: string|null;
          flibDef?: tensorflow.FunctionDefLibrary.$Shape|null;
          graphDefVersion?: number|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface ITfGraphToHloCompilerCompileCallArgs extends tensorflow.TfGraphToHloCompilerCompileCallArgs.$Properties {
    }
    class TfGraphToHloCompilerCompileCallArgs {
        constructor(properties?: tensorflow.TfGraphToHloCompilerCompileCallArgs.$Properties);
        $unknowns?: Uint8Array[];
        compileOptions: string;
        function?: (tensorflow.NameAttrList.$Properties|null);
        xlaArguments: string[];
        xlaArgs: tensorflow.tf2xla.XlaArgumentProto.$Properties[];
        static encode(message: tensorflow.TfGraphToHloCompilerCompileCallArgs.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tensorflow.TfGraphToHloCompilerCompileCallArgs & tensorflow.TfGraphToHloCompilerCompileCallArgs.$Shape;
    }
    namespace TfGraphToHloCompilerCompileCallArgs {
        interface $Properties {
            compileOptions?: (string|null);
            "function"?: (tensorflow.NameAttrList.$Properties|null);
            xlaArguments?: (string[]|null);
            xlaArgs?: (tensorflow.tf2xla.XlaArgumentProto.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          compileOptions?: string|null;
          "Function"?: tensorflow.NameAttrList.$Shape|null;
          xlaArguments?: string[]|null;
          xlaArgs?: tensorflow.tf2xla.XlaArgumentProto.$Shape[]|null;
          $unknowns?: Uint8Array[];
        };
    }
}
