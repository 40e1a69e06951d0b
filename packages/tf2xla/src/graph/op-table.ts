// Written by scripts/op-table.py from TensorFlow 2.21.0. `OpRegistry.register` describes the notation.
export const OP_TABLE: string = `
Abs :: x:T -> y:T; T:type{float|signed}
AccumulateNV2 :: inputs:N*T -> sum:T; N:int>=1; T:type{float|signed|unsigned|complex|quantized}; shape:shape
Acos :: x:T -> y:T; T:type{float|complex}
Acosh :: x:T -> y:T; T:type{float|complex}
Add :: x:T, y:T -> z:T; T:type{u8|string|float|signed|complex}
AddN :: inputs:N*T -> sum:T; N:int>=1; T:type{variant|float|signed|unsigned|complex|quantized}
AddV2 :: x:T, y:T -> z:T; T:type{float|signed|unsigned|complex}
AdjustContrastv2 :: images:T, contrast_factor:f32 -> output:T; T:type{f16|f32}="f32"
AdjustHue :: images:T, delta:f32 -> output:T; T:type{f16|f32}="f32"
AdjustSaturation :: images:T, scale:f32 -> output:T; T:type{f16|f32}="f32"
All :: input:pred, reduction_indices:Tidx -> output:pred; keep_dims:bool=false; Tidx:type{s32|s64}="s32"
Angle :: input:T -> output:Tout; T:type{complex}="c64"; Tout:type{f32|f64}="f32"
Any :: input:pred, reduction_indices:Tidx -> output:pred; keep_dims:bool=false; Tidx:type{s32|s64}="s32"
ApplyAdam :: var:&T, m:&T, v:&T, beta1_power:T, beta2_power:T, lr:T, beta1:T, beta2:T, epsilon:T, grad:T -> out:&T; T:type{float|signed|unsigned|complex|quantized}; use_locking:bool=false; use_nesterov:bool=false
ApplyGradientDescent :: var:&T, alpha:T, delta:T -> out:&T; T:type{float|signed|unsigned|complex|quantized}; use_locking:bool=false
ApplyMomentum :: var:&T, accum:&T, lr:T, grad:T, momentum:T -> out:&T; T:type{float|signed|unsigned|complex|quantized}; use_locking:bool=false; use_nesterov:bool=false
ApproxTopK :: input:T -> values:T, indices:s32; k:int>=0; reduction_dimension:int=-1; recall_target:float=0.95; is_max_k:bool=true; reduction_input_size_override:int=-1; aggregate_to_topk:bool=true; T:type{f16|bf16|f32}
ApproximateEqual :: x:T, y:T -> z:pred; T:type{float|signed|unsigned|complex|quantized}; tolerance:float=1e-05
ArgMax :: input:T, dimension:Tidx -> output:output_type; T:type{pred|float|signed|unsigned|quantized}; Tidx:type{s16|s32|s64}="s32"; output_type:type{s16|u16|s32|s64}="s64"
ArgMin :: input:T, dimension:Tidx -> output:output_type; T:type{pred|float|signed|unsigned|quantized}; Tidx:type{s32|s64}="s32"; output_type:type{s32|s64}="s64"
AsString :: input:T -> output:string; T:type{pred|variant|string|float|signed|unsigned|complex}; precision:int=-1; scientific:bool=false; shortest:bool=false; width:int=-1; fill:string=""
Asin :: x:T -> y:T; T:type{float|complex}
Asinh :: x:T -> y:T; T:type{float|complex}
Assert :: condition:pred, data:T ->; T:list(type)>=1; summarize:int=3
Assign :: ref:&T, value:T -> output_ref:&T; T:type; validate_shape:bool=true; use_locking:bool=true
AssignAdd :: ref:&T, value:T -> output_ref:&T; T:type{float|signed|unsigned|complex|quantized}; use_locking:bool=false
AssignAddVariableOp :: resource:resource, value:dtype ->; dtype:type
AssignSub :: ref:&T, value:T -> output_ref:&T; T:type{float|signed|unsigned|complex|quantized}; use_locking:bool=false
AssignSubVariableOp :: resource:resource, value:dtype ->; dtype:type
AssignVariableOp :: resource:resource, value:dtype ->; dtype:type; validate_shape:bool=false
Atan :: x:T -> y:T; T:type{float|complex}
Atan2 :: y:T, x:T -> z:T; T:type{float}
Atanh :: x:T -> y:T; T:type{float|complex}
AudioSpectrogram :: input:f32 -> spectrogram:f32; window_size:int; stride:int; magnitude_squared:bool=false
AvgPool :: value:T -> output:T; ksize:list(int)>=4; strides:list(int)>=4; padding:string{SAME|VALID}; data_format:string{NHWC|NCHW}="NHWC"; T:type{float}
AvgPool3D :: input:T -> output:T; ksize:list(int)>=5; strides:list(int)>=5; padding:string{SAME|VALID}; data_format:string{NDHWC|NCDHW}="NDHWC"; T:type{float}
AvgPool3DGrad :: orig_input_shape:s32, grad:T -> output:T; ksize:list(int)>=5; strides:list(int)>=5; padding:string{SAME|VALID}; data_format:string{NDHWC|NCDHW}="NDHWC"; T:type{float}
AvgPoolGrad :: orig_input_shape:s32, grad:T -> output:T; ksize:list(int)>=4; strides:list(int)>=4; padding:string{SAME|VALID}; data_format:string{NHWC|NCHW}="NHWC"; T:type{float}
BatchMatMul :: x:T, y:T -> output:T; T:type{s32|s64|float|complex}; adj_x:bool=false; adj_y:bool=false; grad_x:bool=false; grad_y:bool=false
BatchMatMulV2 :: x:T, y:T -> output:T; T:type{s16|s32|s64|float|unsigned|complex}; adj_x:bool=false; adj_y:bool=false; grad_x:bool=false; grad_y:bool=false
BatchMatMulV3 :: x:Ta, y:Tb -> output:Tout; Ta:type{u8|float|signed|complex}; Tb:type{u8|float|signed|complex}; Tout:type{s16|s32|s64|float|complex}; adj_x:bool=false; adj_y:bool=false; grad_x:bool=false; grad_y:bool=false
BatchNormWithGlobalNormalization :: t:T, m:T, v:T, beta:T, gamma:T -> result:T; T:type{float|signed|unsigned|complex|quantized}; variance_epsilon:float; scale_after_normalization:bool
BatchToSpace :: input:T, crops:Tidx -> output:T; T:type; block_size:int>=2; Tidx:type{s32|s64}="s32"
BatchToSpaceND :: input:T, block_shape:Tblock_shape, crops:Tcrops -> output:T; T:type; Tblock_shape:type{s32|s64}="s32"; Tcrops:type{s32|s64}="s32"
BesselI0e :: x:T -> y:T; T:type{float}
BesselI1e :: x:T -> y:T; T:type{float}
Betainc :: a:T, b:T, x:T -> z:T; T:type{f32|f64}
BiasAdd :: value:T, bias:T -> output:T; T:type{float|signed|unsigned|complex|quantized}; data_format:string{NHWC|NCHW}="NHWC"
BiasAddGrad :: out_backprop:T -> output:T; T:type{float|signed|unsigned|complex|quantized}; data_format:string{NHWC|NCHW}="NHWC"
BiasAddV1 :: value:T, bias:T -> output:T; T:type{float|signed|unsigned|complex|quantized}
Bincount :: arr:s32, size:s32, weights:T -> bins:T; T:type{s32|s64|f32|f64}
Bitcast :: input:T -> output:type; T:type{float|signed|unsigned|complex|quantized}; type:type{float|signed|unsigned|complex|quantized}
BitwiseAnd :: x:T, y:T -> z:T; T:type{signed|unsigned}
BitwiseOr :: x:T, y:T -> z:T; T:type{signed|unsigned}
BitwiseXor :: x:T, y:T -> z:T; T:type{signed|unsigned}
BlockLSTM :: seq_len_max:s64, x:T, cs_prev:T, h_prev:T, w:T, wci:T, wcf:T, wco:T, b:T -> i:T, cs:T, f:T, o:T, ci:T, co:T, h:T; forget_bias:float=1.0; cell_clip:float=3.0; use_peephole:bool=false; T:type{f16|f32}
BlockLSTMV2 :: seq_len_max:s64, x:T, cs_prev:T, h_prev:T, w:T, wci:T, wcf:T, wco:T, b:T -> i:T, cs:T, f:T, o:T, ci:T, co:T, h:T; cell_clip:float=0.0; use_peephole:bool=false; T:type{f16|f32}
BroadcastArgs :: s0:T, s1:T -> r0:T; T:type{s32|s64}="s32"
BroadcastGradientArgs :: s0:T, s1:T -> r0:T, r1:T; T:type{s32|s64}="s32"
BroadcastTo :: input:T, shape:Tidx -> output:T; T:type; Tidx:type{s32|s64}="s32"
Bucketize :: input:T -> output:s32; T:type{s32|s64|f32|f64}; boundaries:list(float)
CTCBeamSearchDecoder :: inputs:T, sequence_length:s32 -> decoded_indices:top_paths*s64, decoded_values:top_paths*s64, decoded_shape:top_paths*s64, log_probability:T; beam_width:int>=1; top_paths:int>=1; merge_repeated:bool=true; T:type{f32|f64}="f32"
CTCGreedyDecoder :: inputs:T, sequence_length:s32 -> decoded_indices:s64, decoded_values:s64, decoded_shape:s64, log_probability:T; merge_repeated:bool=false; blank_index:int=-1; T:type{f32|f64}="f32"
Case :: branch_index:s32, input:Tin -> output:Tout; Tin:list(type)>=0; Tout:list(type)>=0; branches:list(func)>=1; output_shapes:list(shape)=[]
Cast :: x:SrcT -> y:DstT; SrcT:type; DstT:type; Truncate:bool=false
Ceil :: x:T -> y:T; T:type{float}
CheckNumerics :: tensor:T -> output:T; T:type{float}; message:string
CheckNumericsV2 :: tensor:T -> output:T; T:type{float}; message:string
Cholesky :: input:T -> output:T; T:type{f64|f32|f16|complex}
ClipByValue :: t:T, clip_value_min:T, clip_value_max:T -> output:T; T:type{float|signed|unsigned|complex|quantized}
CombinedNonMaxSuppression :: boxes:f32, scores:f32, max_output_size_per_class:s32, max_total_size:s32, iou_threshold:f32, score_threshold:f32 -> nmsed_boxes:f32, nmsed_scores:f32, nmsed_classes:f32, valid_detections:s32; pad_per_class:bool=false; clip_boxes:bool=true
Complex :: real:T, imag:T -> out:Tout; T:type{f32|f64}="f32"; Tout:type{complex}="c64"
ComplexAbs :: x:T -> y:Tout; T:type{complex}="c64"; Tout:type{f32|f64}="f32"
Concat :: concat_dim:s32, values:N*T -> output:T; N:int>=2; T:type
ConcatOffset :: concat_dim:s32, shape:N*shape_type -> offset:N*shape_type; N:int>=2; shape_type:type{s32|s64}="s32"
ConcatV2 :: values:N*T, axis:Tidx -> output:T; N:int>=2; T:type; Tidx:type{s32|s64}="s32"
Conj :: input:T -> output:T; T:type{variant|complex}="c64"
ConjugateTranspose :: x:T, perm:Tperm -> y:T; T:type; Tperm:type{s32|s64}="s32"
Const :: -> output:dtype; value:tensor; dtype:type
ControlTrigger :: ->
Conv :: input:T, filter:T -> output:T; T:type{s32|float}; strides:list(int); padding:string{SAME|VALID|EXPLICIT}; explicit_paddings:list(int)=[]; data_format:string{CHANNELS_FIRST|CHANNELS_LAST}="CHANNELS_LAST"; dilations:list(int)=[]; batch_dims:int=1; groups:int=1
Conv2D :: input:T, filter:T -> output:T; T:type{s32|float}; strides:list(int); use_cudnn_on_gpu:bool=true; padding:string{SAME|VALID|EXPLICIT}; explicit_paddings:list(int)=[]; data_format:string{NHWC|NCHW}="NHWC"; dilations:list(int)=[1,1,1,1]
Conv2DBackpropFilter :: input:T, filter_sizes:s32, out_backprop:T -> output:T; T:type{float}; strides:list(int); use_cudnn_on_gpu:bool=true; padding:string{SAME|VALID|EXPLICIT}; explicit_paddings:list(int)=[]; data_format:string{NHWC|NCHW}="NHWC"; dilations:list(int)=[1,1,1,1]
Conv2DBackpropInput :: input_sizes:s32, filter:T, out_backprop:T -> output:T; T:type{s32|float}; strides:list(int); use_cudnn_on_gpu:bool=true; padding:string{SAME|VALID|EXPLICIT}; explicit_paddings:list(int)=[]; data_format:string{NHWC|NCHW}="NHWC"; dilations:list(int)=[1,1,1,1]
Conv3D :: input:T, filter:T -> output:T; T:type{float}; strides:list(int)>=5; padding:string{SAME|VALID}; data_format:string{NDHWC|NCDHW}="NDHWC"; dilations:list(int)=[1,1,1,1,1]
Conv3DBackpropFilterV2 :: input:T, filter_sizes:s32, out_backprop:T -> output:T; T:type{float}; strides:list(int)>=5; padding:string{SAME|VALID}; data_format:string{NDHWC|NCDHW}="NDHWC"; dilations:list(int)=[1,1,1,1,1]
Conv3DBackpropInputV2 :: input_sizes:Tshape, filter:T, out_backprop:T -> output:T; T:type{float}; strides:list(int)>=5; padding:string{SAME|VALID}; data_format:string{NDHWC|NCDHW}="NDHWC"; dilations:list(int)=[1,1,1,1,1]; Tshape:type{s32|s64}="s32"
Cos :: x:T -> y:T; T:type{float|complex}
Cosh :: x:T -> y:T; T:type{float|complex}
CropAndResize :: image:T, boxes:f32, box_ind:s32, crop_size:s32 -> crops:f32; T:type{u8|u16|f16|f32|f64|signed}; method:string{bilinear|nearest}="bilinear"; extrapolation_value:float=0.0
Cross :: a:T, b:T -> product:T; T:type{float|signed|unsigned}
Cumprod :: x:T, axis:Tidx -> out:T; exclusive:bool=false; reverse:bool=false; T:type{float|signed|unsigned|complex|quantized}; Tidx:type{s32|s64}="s32"
Cumsum :: x:T, axis:Tidx -> out:T; exclusive:bool=false; reverse:bool=false; T:type{float|signed|unsigned|complex|quantized}; Tidx:type{s32|s64}="s32"
CumulativeLogsumexp :: x:T, axis:Tidx -> out:T; exclusive:bool=false; reverse:bool=false; T:type{float}; Tidx:type{s32|s64}="s32"
DebugIdentity :: input:T -> output:T; T:type; device_name:string=""; tensor_name:string=""; debug_urls:list(string)=[]; gated_grpc:bool=false
DecodeRaw :: bytes:string -> output:out_type; out_type:type{u16|u8|pred|float|signed|complex}; little_endian:bool=true
DeepCopy :: x:T -> y:T; T:type
DenseBincount :: input:Tidx, size:Tidx, weights:T -> output:T; Tidx:type{s32|s64}; T:type{s32|s64|f32|f64}; binary_output:bool=false
DepthToSpace :: input:T -> output:T; T:type; block_size:int>=2; data_format:string{NHWC|NCHW|NCHW_VECT_C}="NHWC"
DepthwiseConv2dNative :: input:T, filter:T -> output:T; T:type{float}; strides:list(int); padding:string{SAME|VALID|EXPLICIT}; explicit_paddings:list(int)=[]; data_format:string{NHWC|NCHW}="NHWC"; dilations:list(int)=[1,1,1,1]
DepthwiseConv2dNativeBackpropFilter :: input:T, filter_sizes:s32, out_backprop:T -> output:T; T:type{float}; strides:list(int); padding:string{SAME|VALID|EXPLICIT}; explicit_paddings:list(int)=[]; data_format:string{NHWC|NCHW}="NHWC"; dilations:list(int)=[1,1,1,1]
DepthwiseConv2dNativeBackpropInput :: input_sizes:s32, filter:T, out_backprop:T -> output:T; T:type{float}; strides:list(int); padding:string{SAME|VALID|EXPLICIT}; explicit_paddings:list(int)=[]; data_format:string{NHWC|NCHW}="NHWC"; dilations:list(int)=[1,1,1,1]
Dequantize :: input:T, min_range:f32, max_range:f32 -> output:dtype; T:type{quantized}; mode:string{MIN_COMBINED|MIN_FIRST|SCALED}="MIN_COMBINED"; narrow_range:bool=false; axis:int=-1; dtype:type{bf16|f32}="f32"
DestroyResourceOp :: resource:resource ->; ignore_lookup_error:bool=true
Diag :: diagonal:T -> output:T; T:type{s32|s64|float|complex}
DiagPart :: input:T -> diagonal:T; T:type{s32|s64|float|complex}
Digamma :: x:T -> y:T; T:type{float}
Dilation2D :: input:T, filter:T -> output:T; T:type{float|signed|unsigned}; strides:list(int)>=4; rates:list(int)>=4; padding:string{SAME|VALID}
DisableCopyOnRead :: resource:resource ->
Div :: x:T, y:T -> z:T; T:type{float|signed|unsigned|complex}
DivNoNan :: x:T, y:T -> z:T; T:type{float|complex}
DynamicPartition :: data:T, partitions:s32 -> outputs:num_partitions*T; num_partitions:int>=1; T:type
DynamicStitch :: indices:N*s32, data:N*T -> merged:T; N:int>=1; T:type
Einsum :: inputs:N*T -> output:T; equation:string; N:int>=1; T:type
Elu :: features:T -> activations:T; T:type{float}
EluGrad :: gradients:T, outputs:T -> backprops:T; T:type{float}
Empty :: shape:s32 -> output:dtype; dtype:type; init:bool=false
EmptyTensorList :: element_shape:shape_type, max_num_elements:s32 -> handle:variant; element_dtype:type; shape_type:type{s32|s64}
EnsureShape :: input:T -> output:T; shape:shape; T:type
Enter :: data:T -> output:T; T:type; frame_name:string; is_constant:bool=false; parallel_iterations:int=10
Equal :: x:T, y:T -> z:pred; T:type; incompatible_shape_error:bool=true
Erf :: x:T -> y:T; T:type{float}
Erfc :: x:T -> y:T; T:type{float}
Erfinv :: x:T -> y:T; T:type{float}
EuclideanNorm :: input:T, reduction_indices:Tidx -> output:T; keep_dims:bool=false; T:type{float|signed|unsigned|complex|quantized}; Tidx:type{s32|s64}="s32"
Exit :: data:T -> output:T; T:type
Exp :: x:T -> y:T; T:type{float|complex}
ExpandDims :: input:T, dim:Tdim -> output:T; T:type; Tdim:type{s32|s64}="s32"
Expm1 :: x:T -> y:T; T:type{float|complex}
ExtractImagePatches :: images:T -> patches:T; ksizes:list(int)>=4; strides:list(int)>=4; rates:list(int)>=4; T:type{pred|float|signed|unsigned|complex}; padding:string{SAME|VALID}
FFT :: input:Tcomplex -> output:Tcomplex; Tcomplex:type{complex}="c64"
FFT2D :: input:Tcomplex -> output:Tcomplex; Tcomplex:type{complex}="c64"
FFT3D :: input:Tcomplex -> output:Tcomplex; Tcomplex:type{complex}="c64"
FakeParam :: -> output:dtype; dtype:type; shape:shape
FakeQuantWithMinMaxArgs :: inputs:f32 -> outputs:f32; min:float=-6.0; max:float=6.0; num_bits:int=8; narrow_range:bool=false
FakeQuantWithMinMaxArgsGradient :: gradients:f32, inputs:f32 -> backprops:f32; min:float=-6.0; max:float=6.0; num_bits:int=8; narrow_range:bool=false
FakeQuantWithMinMaxVars :: inputs:f32, min:f32, max:f32 -> outputs:f32; num_bits:int=8; narrow_range:bool=false
FakeQuantWithMinMaxVarsGradient :: gradients:f32, inputs:f32, min:f32, max:f32 -> backprops_wrt_input:f32, backprop_wrt_min:f32, backprop_wrt_max:f32; num_bits:int=8; narrow_range:bool=false
FakeQuantWithMinMaxVarsPerChannel :: inputs:f32, min:f32, max:f32 -> outputs:f32; num_bits:int=8; narrow_range:bool=false
FakeQuantWithMinMaxVarsPerChannelGradient :: gradients:f32, inputs:f32, min:f32, max:f32 -> backprops_wrt_input:f32, backprop_wrt_min:f32, backprop_wrt_max:f32; num_bits:int=8; narrow_range:bool=false
Fill :: dims:index_type, value:T -> output:T; T:type; index_type:type{s32|s64}="s32"
Floor :: x:T -> y:T; T:type{float}
FloorDiv :: x:T, y:T -> z:T; T:type{float|signed|unsigned|complex}
FloorMod :: x:T, y:T -> z:T; T:type{float|signed|unsigned}
For :: start:s32, limit:s32, delta:s32, input:T -> output:T; T:list(type)>=0; body:func
FusedBatchNorm :: x:T, scale:T, offset:T, mean:T, variance:T -> y:T, batch_mean:T, batch_variance:T, reserve_space_1:T, reserve_space_2:T; T:type{f32}; epsilon:float=0.0001; exponential_avg_factor:float=1.0; data_format:string{NHWC|NCHW}="NHWC"; is_training:bool=true
FusedBatchNormGrad :: y_backprop:T, x:T, scale:T, reserve_space_1:T, reserve_space_2:T -> x_backprop:T, scale_backprop:T, offset_backprop:T, reserve_space_3:T, reserve_space_4:T; T:type{f32}; epsilon:float=0.0001; data_format:string{NHWC|NCHW}="NHWC"; is_training:bool=true
FusedBatchNormGradV2 :: y_backprop:T, x:T, scale:f32, reserve_space_1:U, reserve_space_2:U -> x_backprop:T, scale_backprop:U, offset_backprop:U, reserve_space_3:U, reserve_space_4:U; T:type{f16|bf16|f32}; U:type{f32}; epsilon:float=0.0001; data_format:string{NHWC|NCHW}="NHWC"; is_training:bool=true
FusedBatchNormGradV3 :: y_backprop:T, x:T, scale:f32, reserve_space_1:U, reserve_space_2:U, reserve_space_3:U -> x_backprop:T, scale_backprop:U, offset_backprop:U, reserve_space_4:U, reserve_space_5:U; T:type{f16|bf16|f32}; U:type{f32}; epsilon:float=0.0001; data_format:string{NHWC|NCHW|NDHWC|NCDHW}="NHWC"; is_training:bool=true
FusedBatchNormV2 :: x:T, scale:U, offset:U, mean:U, variance:U -> y:T, batch_mean:U, batch_variance:U, reserve_space_1:U, reserve_space_2:U; T:type{f16|bf16|f32}; U:type{f32}; epsilon:float=0.0001; exponential_avg_factor:float=1.0; data_format:string{NHWC|NCHW}="NHWC"; is_training:bool=true
FusedBatchNormV3 :: x:T, scale:U, offset:U, mean:U, variance:U -> y:T, batch_mean:U, batch_variance:U, reserve_space_1:U, reserve_space_2:U, reserve_space_3:U; T:type{f16|bf16|f32}; U:type{bf16|f32}; epsilon:float=0.0001; exponential_avg_factor:float=1.0; data_format:string{NHWC|NCHW|NDHWC|NCDHW}="NHWC"; is_training:bool=true
FusedDepthwiseConv2dNative :: input:T, filter:T, args:num_args*T -> output:T; T:type{float}; strides:list(int); padding:string{SAME|VALID|EXPLICIT}; explicit_paddings:list(int)=[]; data_format:string{NHWC|NCHW}="NHWC"; dilations:list(int)=[1,1,1,1]; num_args:int>=0; fused_ops:list(string)=[]; epsilon:float=0.0001; leakyrelu_alpha:float=0.2
Gather :: params:Tparams, indices:Tindices -> output:Tparams; validate_indices:bool=true; Tparams:type; Tindices:type{s32|s64}
GatherNd :: params:Tparams, indices:Tindices -> output:Tparams; Tparams:type; Tindices:type{s16|s32|s64}; bad_indices_policy:string=""
GatherV2 :: params:Tparams, indices:Tindices, axis:Taxis -> output:Tparams; batch_dims:int=0; Tparams:type; Tindices:type{s16|s32|s64}; Taxis:type{s32|s64}
Greater :: x:T, y:T -> z:pred; T:type{float|signed|unsigned}
GreaterEqual :: x:T, y:T -> z:pred; T:type{float|signed|unsigned}
GuaranteeConst :: input:T -> output:T; T:type
HSVToRGB :: images:T -> output:T; T:type{float}="f32"
HashTableV2 :: -> table_handle:resource; container:string=""; shared_name:string=""; use_node_name_sharing:bool=false; key_dtype:type; value_dtype:type
HistogramFixedWidth :: values:T, value_range:T, nbins:s32 -> out:dtype; T:type{s32|s64|f32|f64}; dtype:type{s32|s64}="s32"
IFFT :: input:Tcomplex -> output:Tcomplex; Tcomplex:type{complex}="c64"
IFFT2D :: input:Tcomplex -> output:Tcomplex; Tcomplex:type{complex}="c64"
IFFT3D :: input:Tcomplex -> output:Tcomplex; Tcomplex:type{complex}="c64"
IRFFT :: input:Tcomplex, fft_length:s32 -> output:Treal; Treal:type{f32|f64}="f32"; Tcomplex:type{complex}="c64"
IRFFT2D :: input:Tcomplex, fft_length:s32 -> output:Treal; Treal:type{f32|f64}="f32"; Tcomplex:type{complex}="c64"
IRFFT3D :: input:Tcomplex, fft_length:s32 -> output:Treal; Treal:type{f32|f64}="f32"; Tcomplex:type{complex}="c64"
Identity :: input:T -> output:T; T:type
IdentityN :: input:T -> output:T; T:list(type)>=1
If :: cond:Tcond, input:Tin -> output:Tout; Tcond:type; Tin:list(type)>=0; Tout:list(type)>=0; then_branch:func; else_branch:func; output_shapes:list(shape)=[]
Igamma :: a:T, x:T -> z:T; T:type{float}
Igammac :: a:T, x:T -> z:T; T:type{float}
Imag :: input:T -> output:Tout; T:type{complex}="c64"; Tout:type{f32|f64}="f32"
ImageProjectiveTransformV2 :: images:dtype, transforms:f32, output_shape:s32 -> transformed_images:dtype; dtype:type{u8|s32|s64|float}; interpolation:string; fill_mode:string="CONSTANT"
ImageProjectiveTransformV3 :: images:dtype, transforms:f32, output_shape:s32, fill_value:f32 -> transformed_images:dtype; dtype:type{u8|s32|s64|float}; interpolation:string; fill_mode:string="CONSTANT"
InTopK :: predictions:f32, targets:T -> precision:pred; k:int; T:type{s32|s64}="s32"
InTopKV2 :: predictions:f32, targets:T, k:T -> precision:pred; T:type{s32|s64}="s32"
InitializeTableV2 :: table_handle:resource, keys:Tkey, values:Tval ->; Tkey:type; Tval:type
InplaceAdd :: x:T, i:s32, v:T -> y:T; T:type
InplaceSub :: x:T, i:s32, v:T -> y:T; T:type
InplaceUpdate :: x:T, i:s32, v:T -> y:T; T:type
Inv :: x:T -> y:T; T:type{float|signed|complex}
InvGrad :: y:T, dy:T -> z:T; T:type{float|complex}
Invert :: x:T -> y:T; T:type{signed|unsigned}
InvertPermutation :: x:T -> y:T; T:type{s32|s64}="s32"
IsFinite :: x:T -> y:pred; T:type{float}
IsInf :: x:T -> y:pred; T:type{float}
IsNan :: x:T -> y:pred; T:type{float}
IsVariableInitialized :: ref:&dtype -> is_initialized:pred; dtype:type
L2Loss :: t:T -> output:T; T:type{float}
LRN :: input:T -> output:T; depth_radius:int=5; bias:float=1.0; alpha:float=1.0; beta:float=0.5; T:type{f16|bf16|f32}="f32"
LRNGrad :: input_grads:T, input_image:T, output_image:T -> output:T; depth_radius:int=5; bias:float=1.0; alpha:float=1.0; beta:float=0.5; T:type{f16|bf16|f32}="f32"
LSTMBlockCell :: x:T, cs_prev:T, h_prev:T, w:T, wci:T, wcf:T, wco:T, b:T -> i:T, cs:T, f:T, o:T, ci:T, co:T, h:T; forget_bias:float=1.0; cell_clip:float=3.0; use_peephole:bool=false; T:type{f16|f32}
LeakyRelu :: features:T -> activations:T; alpha:float=0.2; T:type{float}="f32"
LeakyReluGrad :: gradients:T, features:T -> backprops:T; alpha:float=0.2; T:type{float}="f32"
LeftShift :: x:T, y:T -> z:T; T:type{signed|unsigned}
Less :: x:T, y:T -> z:pred; T:type{float|signed|unsigned}
LessEqual :: x:T, y:T -> z:pred; T:type{float|signed|unsigned}
Lgamma :: x:T -> y:T; T:type{float}
LinSpace :: start:T, stop:T, num:Tidx -> output:T; T:type{float}; Tidx:type{s32|s64}="s32"
ListDiff :: x:T, y:T -> out:T, idx:out_idx; T:type; out_idx:type{s32|s64}="s32"
Log :: x:T -> y:T; T:type{float|complex}
Log1p :: x:T -> y:T; T:type{float|complex}
LogMatrixDeterminant :: input:T -> sign:T, log_abs_determinant:T; T:type{f16|f32|f64|complex}
LogSoftmax :: logits:T -> logsoftmax:T; T:type{float}
LogicalAnd :: x:pred, y:pred -> z:pred
LogicalNot :: x:pred -> y:pred
LogicalOr :: x:pred, y:pred -> z:pred
LookupTableFindV2 :: table_handle:resource, keys:Tin, default_value:Tout -> values:Tout; Tin:type; Tout:type
LookupTableImportV2 :: table_handle:resource, keys:Tin, values:Tout ->; Tin:type; Tout:type
LookupTableSizeV2 :: table_handle:resource -> size:s64
LoopCond :: input:pred -> output:pred
LowerBound :: sorted_inputs:T, values:T -> output:out_type; T:type; out_type:type{s32|s64}="s32"
Lu :: input:T -> lu:T, p:output_idx_type; T:type{f64|f32|f16|complex}; output_idx_type:type{s32|s64}="s32"
MatMul :: a:T, b:T -> product:T; transpose_a:bool=false; transpose_b:bool=false; T:type{s32|s64|float|unsigned|complex}; grad_a:bool=false; grad_b:bool=false
MatrixBandPart :: input:T, num_lower:Tindex, num_upper:Tindex -> band:T; T:type; Tindex:type{s32|s64}="s64"
MatrixDeterminant :: input:T -> output:T; T:type{f16|f32|f64|complex}
MatrixDiag :: diagonal:T -> output:T; T:type
MatrixDiagPart :: input:T -> diagonal:T; T:type
MatrixDiagPartV2 :: input:T, k:s32, padding_value:T -> diagonal:T; T:type
MatrixDiagPartV3 :: input:T, k:s32, padding_value:T -> diagonal:T; T:type; align:string{LEFT_RIGHT|RIGHT_LEFT|LEFT_LEFT|RIGHT_RIGHT}="RIGHT_LEFT"
MatrixDiagV2 :: diagonal:T, k:s32, num_rows:s32, num_cols:s32, padding_value:T -> output:T; T:type
MatrixDiagV3 :: diagonal:T, k:s32, num_rows:s32, num_cols:s32, padding_value:T -> output:T; T:type; align:string{LEFT_RIGHT|RIGHT_LEFT|LEFT_LEFT|RIGHT_RIGHT}="RIGHT_LEFT"
MatrixInverse :: input:T -> output:T; adjoint:bool=false; T:type{f64|f32|f16|complex}
MatrixSetDiag :: input:T, diagonal:T -> output:T; T:type
MatrixSetDiagV2 :: input:T, diagonal:T, k:s32 -> output:T; T:type
MatrixSetDiagV3 :: input:T, diagonal:T, k:s32 -> output:T; T:type; align:string{LEFT_RIGHT|RIGHT_LEFT|LEFT_LEFT|RIGHT_RIGHT}="RIGHT_LEFT"
MatrixSolve :: matrix:T, rhs:T -> output:T; adjoint:bool=false; T:type{f64|f32|f16|complex}
MatrixSquareRoot :: input:T -> output:T; T:type{f64|f32|f16|complex}
MatrixTriangularSolve :: matrix:T, rhs:T -> output:T; lower:bool=true; adjoint:bool=false; T:type{float|complex}
Max :: input:T, reduction_indices:Tidx -> output:T; keep_dims:bool=false; T:type{float|signed|unsigned|quantized}; Tidx:type{s32|s64}="s32"
MaxPool :: input:T -> output:T; T:type{u8|u16|qint8|float|signed}="f32"; ksize:list(int)>=4; strides:list(int)>=4; padding:string{SAME|VALID|EXPLICIT}; explicit_paddings:list(int)=[]; data_format:string{NHWC|NCHW|NCHW_VECT_C}="NHWC"
MaxPool3D :: input:T -> output:T; ksize:list(int)>=5; strides:list(int)>=5; padding:string{SAME|VALID}; data_format:string{NDHWC|NCDHW}="NDHWC"; T:type{f16|bf16|f32}
MaxPool3DGrad :: orig_input:TInput, orig_output:TInput, grad:T -> output:T; ksize:list(int)>=5; strides:list(int)>=5; padding:string{SAME|VALID}; data_format:string{NDHWC|NCDHW}="NDHWC"; T:type{f16|bf16|f32}="f32"; TInput:type{f16|bf16|f32}="f32"
MaxPoolGrad :: orig_input:T, orig_output:T, grad:T -> output:T; ksize:list(int)>=4; strides:list(int)>=4; padding:string{SAME|VALID|EXPLICIT}; explicit_paddings:list(int)=[]; data_format:string{NHWC|NCHW}="NHWC"; T:type{float|signed|unsigned}="f32"
MaxPoolGradV2 :: orig_input:T, orig_output:T, grad:T, ksize:s32, strides:s32 -> output:T; padding:string{SAME|VALID}; data_format:string{NHWC|NCHW}="NHWC"; T:type{float|signed|unsigned}="f32"
MaxPoolV2 :: input:T, ksize:s32, strides:s32 -> output:T; T:type{u8|u16|qint8|float|signed}="f32"; padding:string{SAME|VALID}; data_format:string{NHWC|NCHW|NCHW_VECT_C}="NHWC"
MaxPoolWithArgmax :: input:T -> output:T, argmax:Targmax; ksize:list(int)>=4; strides:list(int)>=4; Targmax:type{s32|s64}="s64"; padding:string{SAME|VALID}; include_batch_in_index:bool=false; T:type{float|signed|unsigned}
Maximum :: x:T, y:T -> z:T; T:type{float|signed|unsigned}
Mean :: input:T, reduction_indices:Tidx -> output:T; keep_dims:bool=false; T:type{float|signed|unsigned|complex|quantized}; Tidx:type{s32|s64}="s32"
Merge :: inputs:N*T -> output:T, value_index:s32; T:type; N:int>=1
MergeV2Checkpoints :: checkpoint_prefixes:string, destination_prefix:string ->; delete_old_dirs:bool=true; allow_missing_files:bool=false
Mfcc :: spectrogram:f32, sample_rate:s32 -> output:f32; upper_frequency_limit:float=4000.0; lower_frequency_limit:float=20.0; filterbank_channel_count:int=40; dct_coefficient_count:int=13
Min :: input:T, reduction_indices:Tidx -> output:T; keep_dims:bool=false; T:type{float|signed|unsigned|quantized}; Tidx:type{s32|s64}="s32"
Minimum :: x:T, y:T -> z:T; T:type{float|signed|unsigned}
MirrorPad :: input:T, paddings:Tpaddings -> output:T; T:type; Tpaddings:type{s32|s64}="s32"; mode:string{REFLECT|SYMMETRIC}
MirrorPadGrad :: input:T, paddings:Tpaddings -> output:T; T:type; Tpaddings:type{s32|s64}="s32"; mode:string{REFLECT|SYMMETRIC}
Mod :: x:T, y:T -> z:T; T:type{s32|s64|float}
Mul :: x:T, y:T -> z:T; T:type{float|signed|unsigned|complex}
MulNoNan :: x:T, y:T -> z:T; T:type{float|complex}
Multinomial :: logits:T, num_samples:s32 -> output:output_dtype; seed:int=0; seed2:int=0; T:type{float|signed|unsigned}; output_dtype:type{s32|s64}="s64"
MutableHashTableV2 :: -> table_handle:resource; container:string=""; shared_name:string=""; use_node_name_sharing:bool=false; key_dtype:type; value_dtype:type
Ndtri :: x:T -> y:T; T:type{float}
Neg :: x:T -> y:T; T:type{float|signed|complex}
NextAfter :: x1:T, x2:T -> output:T; T:type{f64|f32}="f32"
NextIteration :: data:T -> output:T; T:type
NoOp :: ->
NonMaxSuppression :: boxes:f32, scores:f32, max_output_size:s32 -> selected_indices:s32; iou_threshold:float=0.5
NonMaxSuppressionV2 :: boxes:T, scores:T, max_output_size:s32, iou_threshold:T_threshold -> selected_indices:s32; T:type{f16|f32}="f32"; T_threshold:type{f16|f32}="f32"
NonMaxSuppressionV3 :: boxes:T, scores:T, max_output_size:s32, iou_threshold:T_threshold, score_threshold:T_threshold -> selected_indices:s32; T:type{f16|f32}="f32"; T_threshold:type{f16|f32}="f32"
NonMaxSuppressionV4 :: boxes:T, scores:T, max_output_size:s32, iou_threshold:T_threshold, score_threshold:T_threshold -> selected_indices:s32, valid_outputs:s32; T:type{f16|f32}="f32"; T_threshold:type{f16|f32}="f32"; pad_to_max_output_size:bool=false
NonMaxSuppressionV5 :: boxes:T, scores:T, max_output_size:s32, iou_threshold:T, score_threshold:T, soft_nms_sigma:T -> selected_indices:s32, selected_scores:T, valid_outputs:s32; T:type{f16|f32}="f32"; pad_to_max_output_size:bool=false
NonMaxSuppressionWithOverlaps :: overlaps:f32, scores:f32, max_output_size:s32, overlap_threshold:f32, score_threshold:f32 -> selected_indices:s32
NotEqual :: x:T, y:T -> z:pred; T:type; incompatible_shape_error:bool=true
NthElement :: input:T, n:s32 -> values:T; reverse:bool=false; T:type{float|signed|unsigned}
OneHot :: indices:TI, depth:s32, on_value:T, off_value:T -> output:T; axis:int=-1; T:type; TI:type{u8|s8|s32|s64}="s64"
OnesLike :: x:T -> y:T; T:type{pred|float|signed|unsigned|complex}
OptionalFromValue :: components:Toutput_types -> optional:variant; Toutput_types:list(type)>=1
OptionalGetValue :: optional:variant -> components:output_types; output_types:list(type)>=1; output_shapes:list(shape)>=1
OptionalHasValue :: optional:variant -> has_value:pred
OptionalNone :: -> optional:variant
Pack :: values:N*T -> output:T; N:int>=1; T:type; axis:int=0
Pad :: input:T, paddings:Tpaddings -> output:T; T:type; Tpaddings:type{s32|s64}="s32"
PadV2 :: input:T, paddings:Tpaddings, constant_values:T -> output:T; T:type; Tpaddings:type{s32|s64}="s32"
ParallelDynamicStitch :: indices:N*s32, data:N*T -> merged:T; N:int>=1; T:type
ParseExampleV2 :: serialized:string, names:string, sparse_keys:string, dense_keys:string, ragged_keys:string, dense_defaults:Tdense -> sparse_indices:num_sparse*s64, sparse_values:sparse_types, sparse_shapes:num_sparse*s64, dense_values:Tdense, ragged_values:ragged_value_types, ragged_row_splits:ragged_split_types; Tdense:list(type)>=0{f32|s64|string}; num_sparse:int>=0; sparse_types:list(type)>=0{f32|s64|string}; ragged_value_types:list(type)>=0{f32|s64|string}; ragged_split_types:list(type)>=0{s32|s64}; dense_shapes:list(shape)>=0
PartitionedCall :: args:Tin -> output:Tout; Tin:list(type)>=0; Tout:list(type)>=0; f:func; config:string=""; config_proto:string=""; executor_type:string=""
Placeholder :: -> output:dtype; dtype:type; shape:shape=null
PlaceholderV2 :: -> output:dtype; dtype:type; shape:shape
PlaceholderWithDefault :: input:dtype -> output:dtype; dtype:type; shape:shape
Polygamma :: a:T, x:T -> z:T; T:type{f32|f64}
PopulationCount :: x:T -> y:u8; T:type{signed|unsigned}
Pow :: x:T, y:T -> z:T; T:type{float|signed|complex}
Prelu :: x:T, alpha:T -> y:T; T:type{float}="f32"
PreventGradient :: input:T -> output:T; T:type; message:string=""
Print :: input:T, data:U -> output:T; T:type; U:list(type)>=0; message:string=""; first_n:int=-1; summarize:int=3
PrintV2 :: input:string ->; output_stream:string="stderr"; end:string="\\n"
Prod :: input:T, reduction_indices:Tidx -> output:T; keep_dims:bool=false; T:type{float|signed|unsigned|complex|quantized}; Tidx:type{s32|s64}="s32"
Qr :: input:T -> q:T, r:T; full_matrices:bool=false; T:type{f64|f32|f16|complex}
QuantizeAndDequantizeV2 :: input:T, input_min:T, input_max:T -> output:T; signed_input:bool=true; num_bits:int=8; range_given:bool=false; T:type{float}; round_mode:string{HALF_TO_EVEN|HALF_UP}="HALF_TO_EVEN"; narrow_range:bool=false; axis:int=-1
QuantizeAndDequantizeV3 :: input:T, input_min:T, input_max:T, num_bits:s32 -> output:T; signed_input:bool=true; range_given:bool=true; T:type{float}; narrow_range:bool=false; axis:int=-1
QuantizeAndDequantizeV4 :: input:T, input_min:T, input_max:T -> output:T; signed_input:bool=true; num_bits:int=8; range_given:bool=false; T:type{float}; round_mode:string{HALF_TO_EVEN|HALF_UP}="HALF_TO_EVEN"; narrow_range:bool=false; axis:int=-1
RFFT :: input:Treal, fft_length:s32 -> output:Tcomplex; Treal:type{f32|f64}="f32"; Tcomplex:type{complex}="c64"
RFFT2D :: input:Treal, fft_length:s32 -> output:Tcomplex; Treal:type{f32|f64}="f32"; Tcomplex:type{complex}="c64"
RFFT3D :: input:Treal, fft_length:s32 -> output:Tcomplex; Treal:type{f32|f64}="f32"; Tcomplex:type{complex}="c64"
RGBToHSV :: images:T -> output:T; T:type{float}="f32"
RandomShuffle :: value:T -> output:T; seed:int=0; seed2:int=0; T:type
RandomStandardNormal :: shape:T -> output:dtype; seed:int=0; seed2:int=0; dtype:type{float}; T:type{s32|s64}
RandomUniform :: shape:T -> output:dtype; seed:int=0; seed2:int=0; dtype:type{float}; T:type{s32|s64}
RandomUniformInt :: shape:T, minval:Tout, maxval:Tout -> output:Tout; seed:int=0; seed2:int=0; Tout:type{s32|s64}; T:type{s32|s64}
Range :: start:Tidx, limit:Tidx, delta:Tidx -> output:Tidx; Tidx:type{u16|u32|u64|float|signed}="s32"
Rank :: input:T -> output:s32; T:type
ReadVariableOp :: resource:resource -> value:dtype; dtype:type
Real :: input:T -> output:Tout; T:type{complex}="c64"; Tout:type{f32|f64}="f32"
RealDiv :: x:T, y:T -> z:T; T:type{float|signed|unsigned|complex}
Reciprocal :: x:T -> y:T; T:type{float|signed|complex}
ReciprocalGrad :: y:T, dy:T -> z:T; T:type{float|complex}
RefEnter :: data:&T -> output:&T; T:type; frame_name:string; is_constant:bool=false; parallel_iterations:int=10
RefExit :: data:&T -> output:&T; T:type
RefIdentity :: input:&T -> output:&T; T:type
RefMerge :: inputs:&N*T -> output:&T, value_index:s32; T:type; N:int>=1
RefNextIteration :: data:&T -> output:&T; T:type
RefSwitch :: data:&T, pred:pred -> output_false:&T, output_true:&T; T:type
Relu :: features:T -> activations:T; T:type{qint8|float|signed|unsigned}
Relu6 :: features:T -> activations:T; T:type{float|signed|unsigned}
Relu6Grad :: gradients:T, features:T -> backprops:T; T:type{float|signed|unsigned}
ReluGrad :: gradients:T, features:T -> backprops:T; T:type{float|signed|unsigned}
Reshape :: tensor:T, shape:Tshape -> output:T; T:type; Tshape:type{s32|s64}="s32"
ResizeArea :: images:T, size:s32 -> resized_images:f32; T:type{u8|u16|float|signed}; align_corners:bool=false
ResizeBicubic :: images:T, size:s32 -> resized_images:f32; T:type{u8|u16|float|signed}; align_corners:bool=false; half_pixel_centers:bool=false
ResizeBilinear :: images:T, size:s32 -> resized_images:f32; T:type{u8|u16|float|signed}; align_corners:bool=false; half_pixel_centers:bool=false
ResizeBilinearGrad :: grads:f32, original_image:T -> output:T; T:type{float}; align_corners:bool=false; half_pixel_centers:bool=false
ResizeNearestNeighbor :: images:T, size:s32 -> resized_images:T; T:type{u8|u16|float|signed}; align_corners:bool=false; half_pixel_centers:bool=false
ResizeNearestNeighborGrad :: grads:T, size:s32 -> output:T; T:type{u8|s8|s32|float}; align_corners:bool=false; half_pixel_centers:bool=false
ResourceApplyAdam :: var:resource, m:resource, v:resource, beta1_power:T, beta2_power:T, lr:T, beta1:T, beta2:T, epsilon:T, grad:T ->; T:type{float|signed|unsigned|complex|quantized}; use_locking:bool=false; use_nesterov:bool=false
ResourceApplyGradientDescent :: var:resource, alpha:T, delta:T ->; T:type{float|signed|unsigned|complex|quantized}; use_locking:bool=false
ResourceApplyKerasMomentum :: var:resource, accum:resource, lr:T, grad:T, momentum:T ->; T:type{float|signed|unsigned|complex|quantized}; use_locking:bool=false; use_nesterov:bool=false
ResourceApplyMomentum :: var:resource, accum:resource, lr:T, grad:T, momentum:T ->; T:type{float|signed|unsigned|complex|quantized}; use_locking:bool=false; use_nesterov:bool=false
ResourceGather :: resource:resource, indices:Tindices -> output:dtype; batch_dims:int=0; validate_indices:bool=true; dtype:type; Tindices:type{s32|s64}
ResourceGatherNd :: resource:resource, indices:Tindices -> output:dtype; dtype:type; Tindices:type{s32|s64}
ResourceScatterAdd :: resource:resource, indices:Tindices, updates:dtype ->; dtype:type{float|signed|unsigned|complex|quantized}; Tindices:type{s32|s64}
ResourceScatterMax :: resource:resource, indices:Tindices, updates:dtype ->; dtype:type{float|signed|unsigned|complex|quantized}; Tindices:type{s32|s64}
ResourceScatterMin :: resource:resource, indices:Tindices, updates:dtype ->; dtype:type{float|signed|unsigned|complex|quantized}; Tindices:type{s32|s64}
ResourceScatterNdAdd :: ref:resource, indices:Tindices, updates:T ->; T:type; Tindices:type{s32|s64}; use_locking:bool=true; bad_indices_policy:string=""
ResourceScatterNdMax :: ref:resource, indices:Tindices, updates:T ->; T:type; Tindices:type{s32|s64}; use_locking:bool=true; bad_indices_policy:string=""
ResourceScatterNdMin :: ref:resource, indices:Tindices, updates:T ->; T:type; Tindices:type{s32|s64}; use_locking:bool=true; bad_indices_policy:string=""
ResourceScatterNdSub :: ref:resource, indices:Tindices, updates:T ->; T:type; Tindices:type{s32|s64}; use_locking:bool=true; bad_indices_policy:string=""
ResourceScatterNdUpdate :: ref:resource, indices:Tindices, updates:T ->; T:type; Tindices:type{s32|s64}; use_locking:bool=true; bad_indices_policy:string=""
ResourceScatterSub :: resource:resource, indices:Tindices, updates:dtype ->; dtype:type{float|signed|unsigned|complex|quantized}; Tindices:type{s32|s64}
ResourceScatterUpdate :: resource:resource, indices:Tindices, updates:dtype ->; dtype:type; Tindices:type{s32|s64}
ResourceStridedSliceAssign :: ref:resource, begin:Index, end:Index, strides:Index, value:T ->; T:type; Index:type{s32|s64}; begin_mask:int=0; end_mask:int=0; ellipsis_mask:int=0; new_axis_mask:int=0; shrink_axis_mask:int=0
RestoreV2 :: prefix:string, tensor_names:string, shape_and_slices:string -> tensors:dtypes; dtypes:list(type)>=1
Reverse :: tensor:T, dims:pred -> output:T; T:type{pred|string|float|signed|unsigned|complex}
ReverseSequence :: input:T, seq_lengths:Tlen -> output:T; seq_dim:int; batch_dim:int=0; T:type; Tlen:type{s32|s64}="s64"
ReverseV2 :: tensor:T, axis:Tidx -> output:T; Tidx:type{s32|s64}="s32"; T:type{pred|string|float|signed|unsigned|complex}
RightShift :: x:T, y:T -> z:T; T:type{signed|unsigned}
Rint :: x:T -> y:T; T:type{float}
RngReadAndSkip :: resource:resource, alg:s32, delta:u64 -> value:s64
Roll :: input:T, shift:Tshift, axis:Taxis -> output:T; T:type; Tshift:type{s32|s64}; Taxis:type{s32|s64}
Round :: x:T -> y:T; T:type{float|signed|complex}
Rsqrt :: x:T -> y:T; T:type{float|complex}
RsqrtGrad :: y:T, dy:T -> z:T; T:type{float|complex}
SaveV2 :: prefix:string, tensor_names:string, shape_and_slices:string, tensors:dtypes ->; dtypes:list(type)>=1
ScalarSummary :: tags:string, values:T -> summary:string; T:type{float|signed|unsigned}
ScaleAndTranslate :: images:T, size:s32, scale:f32, translation:f32 -> resized_images:f32; T:type{u8|u16|float|signed}; kernel_type:string="lanczos3"; antialias:bool=true
ScatterAdd :: ref:&T, indices:Tindices, updates:T -> output_ref:&T; T:type{float|signed|unsigned|complex|quantized}; Tindices:type{s32|s64}; use_locking:bool=false
ScatterNd :: indices:Tindices, updates:T, shape:Tindices -> output:T; T:type; Tindices:type{s16|s32|s64}; bad_indices_policy:string=""
ScatterSub :: ref:&T, indices:Tindices, updates:T -> output_ref:&T; T:type{float|signed|unsigned|complex|quantized}; Tindices:type{s32|s64}; use_locking:bool=false
ScatterUpdate :: ref:&T, indices:Tindices, updates:T -> output_ref:&T; T:type; Tindices:type{s32|s64}; use_locking:bool=true
SegmentMax :: data:T, segment_ids:Tindices -> output:T; T:type{float|signed|unsigned}; Tindices:type{s32|s64}
SegmentMaxV2 :: data:T, segment_ids:Tindices, num_segments:Tnumsegments -> output:T; T:type{float|signed|unsigned}; Tindices:type{s32|s64}; Tnumsegments:type{s32|s64}="s32"
SegmentMean :: data:T, segment_ids:Tindices -> output:T; T:type{float|signed|unsigned|complex|quantized}; Tindices:type{s32|s64}
SegmentMin :: data:T, segment_ids:Tindices -> output:T; T:type{float|signed|unsigned}; Tindices:type{s32|s64}
SegmentMinV2 :: data:T, segment_ids:Tindices, num_segments:Tnumsegments -> output:T; T:type{float|signed|unsigned}; Tindices:type{s32|s64}; Tnumsegments:type{s32|s64}="s32"
SegmentProd :: data:T, segment_ids:Tindices -> output:T; T:type{float|signed|unsigned|complex|quantized}; Tindices:type{s32|s64}
SegmentProdV2 :: data:T, segment_ids:Tindices, num_segments:Tnumsegments -> output:T; T:type{float|signed|unsigned|complex|quantized}; Tindices:type{s32|s64}; Tnumsegments:type{s32|s64}="s32"
SegmentSum :: data:T, segment_ids:Tindices -> output:T; T:type{float|signed|unsigned|complex|quantized}; Tindices:type{s32|s64}
SegmentSumV2 :: data:T, segment_ids:Tindices, num_segments:Tnumsegments -> output:T; T:type{float|signed|unsigned|complex|quantized}; Tindices:type{s32|s64}; Tnumsegments:type{s32|s64}="s32"
Select :: condition:pred, t:T, e:T -> output:T; T:type
SelectV2 :: condition:pred, t:T, e:T -> output:T; T:type
SelfAdjointEigV2 :: input:T -> e:T, v:T; compute_v:bool=true; T:type{f64|f32|f16|complex}
Selu :: features:T -> activations:T; T:type{float}
SeluGrad :: gradients:T, outputs:T -> backprops:T; T:type{float}
Shape :: input:T -> output:out_type; T:type; out_type:type{s32|s64}="s32"
ShapeN :: input:N*T -> output:N*out_type; N:int>=1; T:type; out_type:type{s32|s64}="s32"
ShardedFilename :: basename:string, shard:s32, num_shards:s32 -> filename:string
Sigmoid :: x:T -> y:T; T:type{float|complex}
SigmoidGrad :: y:T, dy:T -> z:T; T:type{float|complex}
Sign :: x:T -> y:T; T:type{float|signed|complex}
Sin :: x:T -> y:T; T:type{float|complex}
Sinh :: x:T -> y:T; T:type{float|complex}
Size :: input:T -> output:out_type; T:type; out_type:type{s32|s64}="s32"
Slice :: input:T, begin:Index, size:Index -> output:T; T:type; Index:type{s32|s64}
Snapshot :: input:T -> output:T; T:type
Softmax :: logits:T -> softmax:T; T:type{float}
SoftmaxCrossEntropyWithLogits :: features:T, labels:T -> loss:T, backprop:T; T:type{float}
Softplus :: features:T -> activations:T; T:type{float}
SoftplusGrad :: gradients:T, features:T -> backprops:T; T:type{float}
Softsign :: features:T -> activations:T; T:type{float}
SoftsignGrad :: gradients:T, features:T -> backprops:T; T:type{float}
SpaceToBatch :: input:T, paddings:Tpaddings -> output:T; T:type; Tpaddings:type{s32|s64}="s32"; block_size:int>=2
SpaceToBatchND :: input:T, block_shape:Tblock_shape, paddings:Tpaddings -> output:T; T:type; Tblock_shape:type{s32|s64}="s32"; Tpaddings:type{s32|s64}="s32"
SpaceToDepth :: input:T -> output:T; T:type; block_size:int>=2; data_format:string{NHWC|NCHW|NCHW_VECT_C}="NHWC"
SparseMatMul :: a:Ta, b:Tb -> product:f32; transpose_a:bool=false; transpose_b:bool=false; a_is_sparse:bool=false; b_is_sparse:bool=false; Ta:type{f32|bf16}="f32"; Tb:type{f32|bf16}="f32"
SparseSegmentMean :: data:T, indices:Tidx, segment_ids:Tsegmentids -> output:T; T:type{float}; Tidx:type{s32|s64}="s32"; Tsegmentids:type{s32|s64}="s32"; sparse_gradient:bool=false
SparseSegmentSqrtN :: data:T, indices:Tidx, segment_ids:Tsegmentids -> output:T; T:type{float}; Tidx:type{s32|s64}="s32"; Tsegmentids:type{s32|s64}="s32"; sparse_gradient:bool=false
SparseSegmentSum :: data:T, indices:Tidx, segment_ids:Tsegmentids -> output:T; T:type{float|signed|unsigned}; Tidx:type{s32|s64}="s32"; Tsegmentids:type{s32|s64}="s32"; sparse_gradient:bool=false
SparseSoftmaxCrossEntropyWithLogits :: features:T, labels:Tlabels -> loss:T, backprop:T; T:type{float}; Tlabels:type{s32|s64}="s64"
SparseToDense :: sparse_indices:Tindices, output_shape:Tindices, sparse_values:T, default_value:T -> dense:T; validate_indices:bool=true; T:type; Tindices:type{s32|s64}
Split :: split_dim:s32, value:T -> output:num_split*T; num_split:int>=1; T:type
SplitV :: value:T, size_splits:Tlen, split_dim:s32 -> output:num_split*T; num_split:int>=1; T:type; Tlen:type{s8|s32|s64}="s64"
Sqrt :: x:T -> y:T; T:type{float|complex}
SqrtGrad :: y:T, dy:T -> z:T; T:type{float|complex}
Square :: x:T -> y:T; T:type{float|signed|unsigned|complex}
SquaredDifference :: x:T, y:T -> z:T; T:type{s32|s64|float|complex}
Squeeze :: input:T -> output:T; T:type; squeeze_dims:list(int)>=0=[]
StackCloseV2 :: handle:resource ->
StackPopV2 :: handle:resource -> elem:elem_type; elem_type:type
StackPushV2 :: handle:resource, elem:T -> output:T; T:type; swap_memory:bool=false
StackV2 :: max_size:s32 -> handle:resource; elem_type:type; stack_name:string=""
StatefulPartitionedCall :: args:Tin -> output:Tout; Tin:list(type)>=0; Tout:list(type)>=0; f:func; config:string=""; config_proto:string=""; executor_type:string=""
StatelessCase :: branch_index:s32, input:Tin -> output:Tout; Tin:list(type)>=0; Tout:list(type)>=0; branches:list(func)>=1; output_shapes:list(shape)=[]
StatelessIf :: cond:Tcond, input:Tin -> output:Tout; Tcond:type; Tin:list(type)>=0; Tout:list(type)>=0; then_branch:func; else_branch:func; output_shapes:list(shape)=[]
StatelessMultinomial :: logits:T, num_samples:s32, seed:Tseed -> output:output_dtype; T:type{float|signed|unsigned}; Tseed:type{s32|s64}="s64"; output_dtype:type{s32|s64}="s64"
StatelessRandomGetAlg :: -> alg:s32
StatelessRandomGetKeyCounter :: seed:Tseed -> key:u64, counter:u64; Tseed:type{s32|s64}="s64"
StatelessRandomGetKeyCounterAlg :: seed:Tseed -> key:u64, counter:u64, alg:s32; Tseed:type{s32|s64}="s64"
StatelessRandomNormal :: shape:T, seed:Tseed -> output:dtype; dtype:type{float}="f32"; T:type{s32|s64}="s32"; Tseed:type{s32|s64}="s64"
StatelessRandomNormalV2 :: shape:Tshape, key:u64, counter:u64, alg:s32 -> output:dtype; dtype:type{float}="f32"; Tshape:type{s32|s64}="s32"
StatelessRandomUniform :: shape:T, seed:Tseed -> output:dtype; dtype:type{float}="f32"; T:type{s32|s64}="s32"; Tseed:type{s32|s64}="s64"
StatelessRandomUniformFullInt :: shape:T, seed:Tseed -> output:dtype; dtype:type{s32|s64|u32|u64}="u64"; T:type{s32|s64}="s32"; Tseed:type{s32|s64|u32|u64}="s64"
StatelessRandomUniformFullIntV2 :: shape:Tshape, key:u64, counter:u64, alg:s32 -> output:dtype; dtype:type{s32|s64|u32|u64}="u64"; Tshape:type{s32|s64}="s32"
StatelessRandomUniformInt :: shape:T, seed:Tseed, minval:dtype, maxval:dtype -> output:dtype; dtype:type{s32|s64}; T:type{s32|s64}; Tseed:type{s32|s64}="s64"
StatelessRandomUniformIntV2 :: shape:Tshape, key:u64, counter:u64, alg:s32, minval:dtype, maxval:dtype -> output:dtype; dtype:type{s32|s64|u32|u64}; Tshape:type{s32|s64}="s32"
StatelessRandomUniformV2 :: shape:Tshape, key:u64, counter:u64, alg:s32 -> output:dtype; dtype:type{float}="f32"; Tshape:type{s32|s64}="s32"
StatelessTruncatedNormal :: shape:T, seed:Tseed -> output:dtype; dtype:type{float}="f32"; T:type{s32|s64}="s32"; Tseed:type{s32|s64}="s64"
StatelessTruncatedNormalV2 :: shape:Tshape, key:u64, counter:u64, alg:s32 -> output:dtype; dtype:type{float}="f32"; Tshape:type{s32|s64}="s32"
StatelessWhile :: input:T -> output:T; T:list(type)>=0; cond:func; body:func; output_shapes:list(shape)=[]; parallel_iterations:int=10
StaticRegexFullMatch :: input:string -> output:pred; pattern:string
StopGradient :: input:T -> output:T; T:type
StridedSlice :: input:T, begin:Index, end:Index, strides:Index -> output:T; T:type; Index:type{s16|s32|s64}; begin_mask:int=0; end_mask:int=0; ellipsis_mask:int=0; new_axis_mask:int=0; shrink_axis_mask:int=0
StridedSliceGrad :: shape:Index, begin:Index, end:Index, strides:Index, dy:T -> output:T; T:type; Index:type{s32|s64}; begin_mask:int=0; end_mask:int=0; ellipsis_mask:int=0; new_axis_mask:int=0; shrink_axis_mask:int=0
StringFormat :: inputs:T -> output:string; T:list(type)>=0; template:string="%s"; placeholder:string="%s"; summarize:int=3
StringJoin :: inputs:N*string -> output:string; N:int>=0; separator:string=""
Sub :: x:T, y:T -> z:T; T:type{float|signed|unsigned|complex}
Sum :: input:T, reduction_indices:Tidx -> output:T; keep_dims:bool=false; T:type{float|signed|unsigned|complex|quantized}; Tidx:type{s32|s64}="s32"
Svd :: input:T -> s:T, u:T, v:T; compute_uv:bool=true; full_matrices:bool=false; T:type{f64|f32|f16|complex}
Switch :: data:T, pred:pred -> output_false:T, output_true:T; T:type
Tan :: x:T -> y:T; T:type{float|complex}
Tanh :: x:T -> y:T; T:type{float|complex}
TanhGrad :: y:T, dy:T -> z:T; T:type{float|complex}
TensorArray :: size:s32 -> handle:&string; dtype:type; dynamic_size:bool=false; clear_after_read:bool=true; tensor_array_name:string=""; element_shape:shape=null
TensorArrayCloseV3 :: handle:resource ->
TensorArrayConcatV3 :: handle:resource, flow_in:f32 -> value:dtype, lengths:s64; dtype:type; element_shape_except0:shape=null
TensorArrayGatherV3 :: handle:resource, indices:s32, flow_in:f32 -> value:dtype; dtype:type; element_shape:shape=null
TensorArrayGradV3 :: handle:resource, flow_in:f32 -> grad_handle:resource, flow_out:f32; source:string
TensorArrayReadV3 :: handle:resource, index:s32, flow_in:f32 -> value:dtype; dtype:type
TensorArrayScatterV3 :: handle:resource, indices:s32, value:T, flow_in:f32 -> flow_out:f32; T:type
TensorArraySizeV3 :: handle:resource, flow_in:f32 -> size:s32
TensorArraySplitV3 :: handle:resource, value:T, lengths:s64, flow_in:f32 -> flow_out:f32; T:type
TensorArrayV3 :: size:s32 -> handle:resource, flow:f32; dtype:type; element_shape:shape=null; dynamic_size:bool=false; clear_after_read:bool=true; identical_element_shapes:bool=false; tensor_array_name:string=""
TensorArrayWriteV3 :: handle:resource, index:s32, value:T, flow_in:f32 -> flow_out:f32; T:type
TensorListConcat :: input_handle:variant -> tensor:element_dtype, lengths:s64; element_dtype:type; element_shape:shape=null
TensorListConcatV2 :: input_handle:variant, element_shape:shape_type, leading_dims:s64 -> tensor:element_dtype, lengths:s64; element_dtype:type; shape_type:type{s32|s64}
TensorListElementShape :: input_handle:variant -> element_shape:shape_type; shape_type:type{s32|s64}
TensorListFromTensor :: tensor:element_dtype, element_shape:shape_type -> output_handle:variant; element_dtype:type; shape_type:type{s32|s64}
TensorListGather :: input_handle:variant, indices:s32, element_shape:s32 -> values:element_dtype; element_dtype:type
TensorListGetItem :: input_handle:variant, index:s32, element_shape:Tshape -> item:element_dtype; element_dtype:type; Tshape:type{s32|s64}="s32"
TensorListLength :: input_handle:variant -> length:s32
TensorListPopBack :: input_handle:variant, element_shape:s32 -> output_handle:variant, tensor:element_dtype; element_dtype:type
TensorListPushBack :: input_handle:variant, tensor:element_dtype -> output_handle:variant; element_dtype:type
TensorListReserve :: element_shape:shape_type, num_elements:s32 -> handle:variant; element_dtype:type; shape_type:type{s32|s64}
TensorListResize :: input_handle:variant, size:s32 -> output_handle:variant
TensorListScatter :: tensor:element_dtype, indices:s32, element_shape:shape_type -> output_handle:variant; element_dtype:type; shape_type:type{s32|s64}
TensorListScatterIntoExistingList :: input_handle:variant, tensor:element_dtype, indices:s32 -> output_handle:variant; element_dtype:type
TensorListScatterV2 :: tensor:element_dtype, indices:s32, element_shape:shape_type, num_elements:s32 -> output_handle:variant; element_dtype:type; shape_type:type{s32|s64}
TensorListSetItem :: input_handle:variant, index:s32, item:element_dtype -> output_handle:variant; element_dtype:type; resize_if_index_out_of_bounds:bool=false
TensorListSplit :: tensor:element_dtype, element_shape:shape_type, lengths:s64 -> output_handle:variant; element_dtype:type; shape_type:type{s32|s64}
TensorListStack :: input_handle:variant, element_shape:s32 -> tensor:element_dtype; element_dtype:type; num_elements:int=-1
TensorScatterAdd :: tensor:T, indices:Tindices, updates:T -> output:T; T:type; Tindices:type{s32|s64}; bad_indices_policy:string=""
TensorScatterMax :: tensor:T, indices:Tindices, updates:T -> output:T; T:type; Tindices:type{s32|s64}; bad_indices_policy:string=""
TensorScatterMin :: tensor:T, indices:Tindices, updates:T -> output:T; T:type; Tindices:type{s32|s64}; bad_indices_policy:string=""
TensorScatterSub :: tensor:T, indices:Tindices, updates:T -> output:T; T:type; Tindices:type{s32|s64}; bad_indices_policy:string=""
TensorScatterUpdate :: tensor:T, indices:Tindices, updates:T -> output:T; T:type; Tindices:type{s16|s32|s64|u16}; bad_indices_policy:string=""
TensorStridedSliceUpdate :: input:T, begin:Index, end:Index, strides:Index, value:T -> output:T; T:type; Index:type{s32|s64}; begin_mask:int=0; end_mask:int=0; ellipsis_mask:int=0; new_axis_mask:int=0; shrink_axis_mask:int=0
Tile :: input:T, multiples:Tmultiples -> output:T; T:type; Tmultiples:type{s32|s64}="s32"
ToBool :: input:T -> output:pred; T:type
TopK :: input:T -> values:T, indices:s32; k:int>=0; sorted:bool=true; T:type{float|signed|unsigned}
TopKV2 :: input:T, k:Tk -> values:T, indices:index_type; sorted:bool=true; T:type{float|signed|unsigned}; Tk:type{s16|s32|s64}="s32"; index_type:type{s16|s32|s64}="s32"
Transpose :: x:T, perm:Tperm -> y:T; T:type; Tperm:type{s32|s64}="s32"
TridiagonalSolve :: diagonals:T, rhs:T -> output:T; partial_pivoting:bool=true; perturb_singular:bool=false; T:type{f64|f32|complex}
TruncateDiv :: x:T, y:T -> z:T; T:type{float|signed|unsigned|complex}
TruncateMod :: x:T, y:T -> z:T; T:type{s32|s64|float}
TruncatedNormal :: shape:T -> output:dtype; seed:int=0; seed2:int=0; dtype:type{float}; T:type{s32|s64}
Unique :: x:T -> y:T, idx:out_idx; T:type; out_idx:type{s32|s64}="s32"
UniqueV2 :: x:T, axis:Taxis -> y:T, idx:out_idx; T:type; Taxis:type{s32|s64}="s64"; out_idx:type{s32|s64}="s32"
UniqueWithCounts :: x:T -> y:T, idx:out_idx, count:out_idx; T:type; out_idx:type{s32|s64}="s32"
UniqueWithCountsV2 :: x:T, axis:Taxis -> y:T, idx:out_idx, count:out_idx; T:type; Taxis:type{s32|s64}="s64"; out_idx:type{s32|s64}="s32"
Unpack :: value:T -> output:num*T; num:int>=0; T:type; axis:int=0
UnravelIndex :: indices:Tidx, dims:Tidx -> output:Tidx; Tidx:type{s32|s64}="s32"
UnsortedSegmentMax :: data:T, segment_ids:Tindices, num_segments:Tnumsegments -> output:T; T:type{float|signed|unsigned}; Tindices:type{s32|s64}; Tnumsegments:type{s32|s64}="s32"
UnsortedSegmentMin :: data:T, segment_ids:Tindices, num_segments:Tnumsegments -> output:T; T:type{float|signed|unsigned}; Tindices:type{s32|s64}; Tnumsegments:type{s32|s64}="s32"
UnsortedSegmentProd :: data:T, segment_ids:Tindices, num_segments:Tnumsegments -> output:T; T:type{float|signed|unsigned|complex|quantized}; Tindices:type{s32|s64}; Tnumsegments:type{s32|s64}="s32"
UnsortedSegmentSum :: data:T, segment_ids:Tindices, num_segments:Tnumsegments -> output:T; T:type{float|signed|unsigned|complex|quantized}; Tindices:type{s16|s32|s64}; Tnumsegments:type{s32|s64}="s32"
UpperBound :: sorted_inputs:T, values:T -> output:out_type; T:type; out_type:type{s32|s64}="s32"
VarHandleOp :: -> resource:resource; container:string=""; shared_name:string=""; debug_name:string=""; dtype:type; shape:shape; allowed_devices:list(string)=[]
VarIsInitializedOp :: resource:resource -> is_initialized:pred
Variable :: -> ref:&dtype; shape:shape; dtype:type; container:string=""; shared_name:string=""
VariableShape :: input:resource -> output:out_type; out_type:type{s32|s64}="s32"
VariableV2 :: -> ref:&dtype; shape:shape; dtype:type; container:string=""; shared_name:string=""
Where :: input:T -> index:s64; T:type{pred|float|signed|unsigned|complex|quantized}="pred"
While :: input:T -> output:T; T:list(type)>=0; cond:func; body:func; output_shapes:list(shape)=[]; parallel_iterations:int=10
Xdivy :: x:T, y:T -> z:T; T:type{float|complex}
XlaCallModule :: args:Tin -> output:Tout; version:int; module:string; Sout:list(shape)>=0; Tout:list(type)>=0; Tin:list(type)>=0; dim_args_spec:list(string)=[]; platforms:list(string)=[]; function_list:list(func)=[]; has_token_input_output:bool=false; disabled_checks:list(string)=[]; use_shardy_partitioner:bool=false
XlaDynamicSlice :: input:T, start_indices:Tindices, size_indices:Tindices -> output:T; T:type; Tindices:type{s32|s64}
XlaDynamicUpdateSlice :: input:T, update:T, indices:Tindices -> output:T; T:type; Tindices:type{s32|s64}
XlaEinsum :: a:T, b:T -> product:T; equation:string; T:type{c64|bf16|f32}
XlaSharding :: input:T -> output:T; T:type; sharding:string=""; unspecified_dims:list(int)=[]
Xlog1py :: x:T, y:T -> z:T; T:type{float|complex}
Xlogy :: x:T, y:T -> z:T; T:type{float|complex}
ZerosLike :: x:T -> y:T; T:type
Zeta :: x:T, q:T -> z:T; T:type{f32|f64}
_Arg :: -> output:T; T:type; index:int>=0
_FusedBatchNormEx :: x:T, scale:U, offset:U, mean:U, variance:U, side_input:num_side_inputs*T -> y:T, batch_mean:U, batch_variance:U, reserve_space_1:U, reserve_space_2:U, reserve_space_3:U; T:type{f16|f32|bf16}; U:type{f32}; epsilon:float=0.0001; exponential_avg_factor:float=1.0; num_side_inputs:int>=0=0; activation_mode:string="Identity"; data_format:string{NHWC|NCHW}="NHWC"; is_training:bool=true
_FusedConv2D :: input:T, filter:T, args:num_args*T -> output:T; T:type{float}; strides:list(int); padding:string{SAME|VALID|EXPLICIT}; explicit_paddings:list(int)=[]; data_format:string{NHWC|NCHW}="NHWC"; dilations:list(int)=[1,1,1,1]; num_args:int>=0; fused_ops:list(string)=[]; epsilon:float=0.0001; leakyrelu_alpha:float=0.2; TArgs:list(type)=[]; num_host_args:int=0; use_cudnn_on_gpu:bool=true; filter_format:string{HWIO}="HWIO"
_FusedConv3D :: input:T, filter:T, args:num_args*T -> output:T; T:type{bf16|f32|f16}; num_args:int>=0; strides:list(int)>=5; padding:string{SAME|VALID}; data_format:string{NDHWC|NCDHW}="NDHWC"; dilations:list(int)=[1,1,1,1,1]; padding_list:list(int)=[]; fused_ops:list(string)=[]; epsilon:float=0.0001; leakyrelu_alpha:float=0.2
_FusedDepthwiseConv2dNative :: input:T, filter:T, args:num_args*T -> output:T; T:type{float}; strides:list(int); padding:string{SAME|VALID|EXPLICIT}; explicit_paddings:list(int)=[]; data_format:string{NHWC|NCHW}="NHWC"; dilations:list(int)=[1,1,1,1]; num_args:int>=0; fused_ops:list(string)=[]; epsilon:float=0.0001; leakyrelu_alpha:float=0.2
_FusedMatMul :: a:T, b:T, args:num_args*T -> product:T; transpose_a:bool=false; transpose_b:bool=false; T:type{bf16|f16|f32}; num_args:int>=0; fused_ops:list(string)=[]; epsilon:float=0.0001; leakyrelu_alpha:float=0.2
_MklFusedBatchMatMulV2 :: x:T, y:T, args:num_args*T -> output:T; T:type{bf16|f32|f16}; adj_x:bool=false; adj_y:bool=false; num_args:int>=0; fused_ops:list(string)=[]; epsilon:float=0.0001; leakyrelu_alpha:float=0.2
_Retval :: input:T ->; T:type; index:int>=0
_SwitchN :: data:T, output_index:s32 -> outputs:num_outs*T; num_outs:int>=1; T:type
`;
