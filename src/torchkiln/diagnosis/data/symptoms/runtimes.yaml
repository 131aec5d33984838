# TensorRT, ONNX Runtime and the converters that feed them.
- code: removed-api
  examples: |
    AttributeError: 'tensorrt.tensorrt.Builder' <<object has no attribute>> 'max_workspace_size'
    AttributeError: 'tensorrt_bindings.tensorrt.ICudaEngine' <<object has no attribute>> 'num_bindings'
  before: tensorrt\w*\.[\w.]+
  after: (?P<name>\w+)
  unlike: 'AttributeError: ''Builder'' object has no attribute ''max_workspace_size'''
  cause: >-
    This code uses {name}, which the installed TensorRT does not have. Its major versions 8 and 10 each removed many
    calls.
  fix: |
    Take the TensorRT that the project names, or a later release of the project.
    In the code, max_workspace_size is now config.set_memory_pool_limit, build_engine is build_serialized_network, and bindings are tensors, as in get_tensor_name.
  source: TensorRT; Megvii-BaseDetection/YOLOX thread 613

- code: export-unsupported
  examples: |
    [TensorRT] ERROR: INVALID_ARGUMENT: <<getPluginCreator could not find plugin>> MMCVModulatedDeformConv2d version 1
    [TRT] [E] 1: <<Cannot deserialize plugin since corresponding IPluginCreator not found>> in Plugin Registry
    AssertionError: <<TensorRT plugin should be compiled>>
  unlike: The plugin was found.
  cause: The model uses a TensorRT plug-in, and the library that holds it was not built or is not loaded.
  fix: |
    Build the project's plug-ins for this TensorRT (for OpenMMLab, those of mmdeploy), and load their library with ctypes.CDLL before the engine.
    For TensorRT's own, first call tensorrt.init_libnvinfer_plugins(logger, "").
  source: TensorRT; open-mmlab/mmcv thread 1965

- code: export-unsupported
  examples: |
    AttributeError: '<<NoneType' object has no attribute 'create_execution_context'>>
    Serialization assertion plan->header.<<magicTag == rt::kPLAN_MAGIC_TAG failed>>.
    [TRT] [E] 4: Internal Error (<<Engine deserialization failed>>.)
  rank: effect
  unlike: context = engine.create_execution_context()
  cause: >-
    TensorRT could not load the engine. Another TensorRT or another kind of GPU built it, or the file holds more than
    the engine.
  fix: |
    Build the engine again from the ONNX file, on this machine. Ultralytics puts a header before its engines, so load those with Ultralytics.
  source: TensorRT

- code: export-unsupported
  severity: warning
  examples: |
    AttributeError: '<<NoneType' object has no attribute 'serialize'>>
  rank: effect
  unlike: engine.serialize()
  cause: >-
    TensorRT could not build the engine, and returned None. Its reason stands earlier in the log; often the GPU's memory
    ran out.
  fix: Give the builder a smaller workspace, and set its logger to VERBOSE to see the layer that it refuses.
  source: TensorRT

- code: gpu-arch-unsupported
  examples: |
    [TRT] [E] API Usage Error (Target GPU SM 87 <<is not supported by this TensorRT release>>.)
  unlike: This TensorRT release is supported.
  cause: This build of TensorRT has no kernels for the GPU.
  fix: |
    On a Jetson, use JetPack's TensorRT, and not pip's. Elsewhere, take a release whose support matrix has this GPU.
  source: TensorRT

- code: missing-system-library
  severity: warning
  rank: guess
  examples: |
    <<failed to load library mmdeploy>>_ort_net
    RuntimeError: <<failed to create detector>>
    RuntimeError: <<failed to create segmentor>>
    [ONNXRuntimeError] : 1 : FAIL : <<Failed to load library, error code>>: 193
  unlike: Loaded library mmdeploy_ort_net.
  cause: >-
    mmdeploy cannot load its backend. ONNX Runtime's or TensorRT's libraries are not on the path, or another copy comes
    first.
  fix: |
    Put the backend's lib folder in LD_LIBRARY_PATH, or on Windows copy its DLLs beside mmdeploy's, since System32 has its own onnxruntime.dll.
    Install only one of mmdeploy-runtime and mmdeploy-runtime-gpu.
  source: mmdeploy; open-mmlab/mmdeploy thread 597

- code: export-unsupported
  examples: |
    BaseConverter.h:65: adapter_lookup: Assertion `false` failed: <<No Adapter To Version>> $17 for Resize
    BaseConverter.h:65: adapter_lookup: Assertion `false` failed: <<No Adapter From Version>> $16 for Identity
  unlike: There is no adapter.
  cause: The model was exported at one opset, and onnx cannot convert it to the one that was asked for.
  fix: 'Export with opset_version=18, or use torch''s earlier exporter: dynamo=False.'
  source: onnx's version converter

- code: export-unsupported
  severity: warning
  rank: guess
  examples: |
    onnxoptimizer/passes/tensor_util.cc:74: <<ParseTensorData: Assertion>> failed.
    model = onnx.optimizer.optimize(model) ¶ IndexError: <<Input is undefined>>
    <<model with IR version < 3 cannot have opset_import>> specified
  unlike: The input was defined.
  cause: >-
    An ONNX tool fails on the exported model. As a rule onnx, its optimizer or simplifier, and torch are not of one
    time.
  fix: |
    {pip} --upgrade onnx onnxoptimizer onnxsim
    Or skip the step that optimizes or simplifies.
  source: onnx; facebookresearch/detectron2 thread 3488

- code: package-version-conflict
  examples: |
    File "/env/site-packages/onnxruntime/quantization/quant_utils.py", line 9, in <module> ¶ <<AttributeError: INT4>>
    <<AttributeError: FLOAT8E4M3FN>>
    <<AttributeError: FLOAT4E2M1>>
  unlike: 'AttributeError: INT'
  cause: This onnx is older than the package that uses it, and lacks one of its data types.
  fix: '{pip} --upgrade onnx'
  source: onnx

- code: protobuf-incompatible
  examples: |
    TypeError: <<A Message class can only inherit from Message>>
  unlike: 'class Box(Message):'
  cause: >-
    protobuf's Python files and its compiled part are of two versions, or it was replaced while Python was running.
  fix: 'Restart Python. If it comes back: {pip} --force-reinstall --no-deps protobuf'
  source: protobuf
