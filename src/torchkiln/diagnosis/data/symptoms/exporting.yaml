# Exporting to ONNX, Caffe2 or TorchScript, and loading what was exported.

- code: export-unsupported
  examples: |
    KeyError: '<<UNKNOWN_SCALAR>>'
    TypeError: '<<torch._C.Value' object is not iterable>>
    TypeError: '<<torch._C.Value' object is not subscriptable>>
  unlike: "TypeError: 'int' object is not iterable"
  when: ['not torch>=1.12']
  cause: >-
    Before torch $TORCH_WITH_OPSET_16, the ONNX exporter loses track of tensors' types and shapes in the scripted
    helpers that detectron2's models call.
  fix: |
    {pin:torch>=$TORCH_WITH_OPSET_16}
    Reinstall detectron2 for that torch, and export with opset_version=16.
  source: torch.onnx; facebookresearch/detectron2 thread 4354

- code: export-unsupported
  examples: |
    UnsupportedOperatorError: Exporting the operator 'aten::unflatten' <<to ONNX opset version>> 11 is not supported. Support for this operator was added in version 13
  unlike: Exporting the operator 'aten::fft_rfft2' to ONNX opset version 17 is not supported.
  before: (?:operator:? (?P<operator>[\w:]{1,80}))?
  after: \d+ is not supported.{0,60}added in version (?P<opset>\d\d?)
  cause: The chosen ONNX opset has no form of {operator:an operator that the model uses}.
  fix: torch.onnx.export(..., opset_version={opset})
  source: torch.onnx

- code: export-unsupported
  examples: |
    RuntimeError: Exporting the operator grid_sampler <<to ONNX opset version>> 11 is not supported.
    ValueError: <<Unsupported ONNX opset version>>: 16
  unlike: Exported to ONNX opset version 16.
  after: '\d+ is not|: \d'
  unless: operator:? '?(?!\S*grid_sampler)\w
  when: ['not torch>=1.12']
  cause: >-
    This torch or this opset cannot export the model. grid_sampler, which mask pasting and PointRend use, came with
    opset 16 and torch $TORCH_WITH_OPSET_16.
  fix: |
    torch.onnx.export(..., opset_version=16)
    That needs torch $TORCH_WITH_OPSET_16 or later: {pin:torch>=$TORCH_WITH_OPSET_16}
  source: torch.onnx

- code: export-unsupported
  severity: warning
  examples: |
    RuntimeError: ONNX export failed: <<Couldn't export Python operator>> _DeformConv
  after: (?P<operator>\w{1,60})
  unlike: "RuntimeError: ONNX export failed: Couldn't export operator aten::linspace"
  cause: The model uses {operator}, an autograd Function that has no ONNX form. No other version or opset gives it one.
  fix: Export a model without that layer, or give the class a static method `symbolic`, or export to a runtime that has it.
  source: torch.onnx

- code: export-unsupported
  examples: |
    RuntimeError: Exporting the operator fft_rfft2 <<to ONNX opset version>> 17 is not supported.
    RuntimeError: <<ONNX export failed>>: Couldn't export operator aten::linspace
    RuntimeError: <<Unsupported: ONNX export of>> index_put in opset 9.
    torch.onnx.errors.<<UnsupportedOperatorError>>: ONNX has no such operator
    RuntimeError: <<Failed to export an ONNX attribute>> 'onnx::Gather', since it's not constant
    torch.onnx.errors.<<SymbolicValueError>>: Unsupported input shape
    DispatchError: <<No ONNX function found for>> <OpOverload(op='torchvision.deform_conv2d')>
    PyTorch version: 2.0.1 ¶ ValueError: <<Unsupported ONNX opset version>>: 21
  unlike: Exported to ONNX opset version 16.
  unless: (?i)exported to|converting
  cause: The chosen ONNX opset, in this torch, has no form of an operator that the model uses.
  fix: |
    Export with the newest opset that this torch has: torch.onnx.export(..., opset_version=16) or later.
    If none has the operator, replace it in the model, or export to TorchScript.
  source: torch.onnx

- code: export-unsupported
  examples: |
    AttributeError: <<module 'onnx' has no attribute 'optimizer'>>
    ModuleNotFoundError: <<No module named 'onnx.optimizer'>>
    ImportError: cannot <<import name 'optimizer' from 'onnx'>>
    AttributeError: module 'onnx.utils' <<has no attribute 'polish_model'>>
  unlike: "AttributeError: 'Trainer' object has no attribute 'optimizer'"
  cause: onnx 1.9 removed its optimizer, which detectron2's Caffe2 exporter and other old code still call.
  fix: |
    {pin:onnx==1.8.1}
    Or use the onnxoptimizer package. For detectron2, export by tracing: export_model.py --export-method tracing --format onnx
  source: onnx; facebookresearch/detectron2 threads 3488 and 4295

- code: export-unsupported
  examples: |
    File "/env/site-packages/detectron2/export/api.py", line 6, in <module> ¶ ModuleNotFoundError: <<No module named 'caffe2>>'
  unlike: 'File "convert.py", line 6, in <module> ¶ ModuleNotFoundError: No module named ''caffe2'''
  frame: detectron2/export/
  cause: >-
    detectron2's release imports Caffe2 as soon as detectron2.export is imported, and this torch has no Caffe2. So no
    kind of export works.
  fix: In detectron2/export/__init__.py, remove the line "from .api import *". Tracing and scripting then work.
  source: detectron2's export/__init__.py at v0.6

- code: export-unsupported
  examples: |
    ModuleNotFoundError: <<No module named 'caffe2>>'
    ImportError: cannot import name 'caffe2_pb2' <<from 'caffe2.proto>>'
    ImportError: cannot import name 'metanet_pb2' from partially <<initialized module 'caffe2.>>proto'
    ImportError: cannot <<import name 'Caffe2Tracer'>> from 'detectron2.export'
    NameError: <<name 'Caffe2Tracer' is not defined>>
    ImportError: cannot <<import name 'add_export_config'>> from 'detectron2.export'
    ImportError: cannot <<import name 'export_caffe2_model'>> from 'detectron2.export'
    ImportError: cannot <<import name 'export_onnx_model'>> from 'detectron2.export'
    RuntimeError: <<No such operator _caffe2::>>GenerateProposals
    AttributeError: '<<_OpNamespace' '_caffe2' object>> has no attribute 'AliasWithName'
    NotImplementedError: <<Could not run '_caffe2::>>BBoxTransform'
    INVALID_GRAPH : <<No Op registered for AliasWithName>> with domain_version of 9
    <<Unknown builtin op: _caffe2::>>GenerateProposals.
    AttributeError: module 'detectron2.export' <<has no attribute 'Caffe2Tracer'>>
  unlike: from caffe2.proto import caffe2_pb2
  after: (?!\s*import)
  cause: This export goes through Caffe2, which current builds of torch no longer have and other runtimes never had.
  fix: |
    Export by tracing, which needs no Caffe2: export_model.py --export-method tracing --format torchscript (or onnx)
  source: detectron2's exporter

- code: export-unsupported
  examples: |
    ImportError: cannot <<import name 'STABLE_ONNX_OPSET_VERSION'>> from 'detectron2.export'
  unlike: from detectron2.export import STABLE_ONNX_OPSET_VERSION
  cause: The export script is from a later detectron2 than the installed one.
  fix: 'In the script, replace that import with: STABLE_ONNX_OPSET_VERSION = 11'
  source: detectron2's tools/deploy/export_model.py

- code: export-unsupported
  examples: |
    <<Unknown builtin op>>: aten::scaled_dot_product_attention.
  unlike: 'Unknown builtin op: torchvision::nms.'
  after: ':? ?(?:aten|prim)::'
  cause: >-
    The model uses an operator that TorchScript in this torch does not have. It may have been saved by a newer torch.
  fix: Load it with the version of torch that saved it.
  source: TorchScript

- code: export-unsupported
  examples: |
    <<Unknown builtin op>>: torchvision::nms.
    <<Could not find any similar ops to>> torchvision::roi_align.
  unlike: Could not find any similar ops to aten::foo.
  after: ':? ?(?!aten|prim|_caffe2)(?P<library>\w{1,40})::'
  cause: The scripted model calls {library}'s operators, and they are not loaded in this process.
  fix: |
    Before torch.jit.load: import {library}  # for detectron2: import detectron2._C
    In C++, link its library with -Wl,--no-as-needed. In a mobile app, add and load its library of operators.
  source: TorchScript

- code: export-unsupported
  examples: |
    RuntimeError: <<Tracer cannot infer type of>> [{'instances': Instances(num_instances=3)}]
    RuntimeError: Only tuples, lists and Variables <<are supported as JIT inputs>>/outputs. Received an input of unsupported type: Instances(
    detectron2: Only tensors, lists, tuples of tensors, or dictionary of tensors <<can be output from traced functions>>
  unlike: "RuntimeError: Tracer cannot infer type of [{'boxes': tensor([])}]"
  mentions: [detectron2, 'Instances(', 'type: Instances']
  lacks: [torchvision.models.detection, torchvision/models/detection]
  cause: Tracing takes and returns only tensors, and detectron2's models use dictionaries and Instances.
  fix: |
    from detectron2.export import TracingAdapter
    adapter = TracingAdapter(model, inputs); torch.jit.trace(adapter, adapter.flattened_inputs)
  source: torch.jit.trace

- code: export-unsupported
  examples: |
    RuntimeError: <<Tracer cannot infer type of>> [{'boxes': tensor([])}]
    RuntimeError: Only tensors, lists, tuples of tensors, or dictionary of tensors <<can be output from traced functions>>
    RuntimeError: Only tensors and (possibly nested) tuples of tensors <<can be inputs to traced functions>>
    RuntimeError: Only Tensors and (possibly nested) Lists, Dicts, and <<Tuples of Tensors can be traced>>
    RuntimeError: <<Encountering a dict at the output of the tracer>> might cause the trace to be incorrect
    RuntimeError: Only tuples, lists and Variables <<are supported as JIT inputs>>/outputs.
    <<Tracing failed sanity checks>>!
    torch.jit._trace.<<TracingCheckError>>: Graphs differed across invocations!
    RuntimeError: Tried to trace <Conv2d> but <<it is not part of the active trace>>.
  unlike: The slowdown can be traced to the data loader.
  cause: >-
    torch.jit.trace cannot record this model. torchvision's Faster and Mask R-CNN return lists of dictionaries and
    branch on their data, so script them instead.
  fix: 'scripted = torch.jit.script(model.eval())  # it returns (losses, detections)'
  source: torch.jit.trace

- code: export-unsupported
  rank: effect
  examples: |
    RuntimeError: <<Could not export Python function call>> '_DeformConv'.
    <<torch.jit.frontend.>>UnsupportedNodeError: GeneratorExp aren't supported
    NotSupportedError: <<Compiled functions can't take variable number of arguments>>
    RuntimeError: <<Tried to access nonexistent attribute>> or method 'shape' of type 'Tuple'.
    'Boxes.clip' <<is being compiled since it was called from>> 'forward'
  unlike: "Unknown builtin op: torchvision::nms. ¶ 'nms' is being compiled since it was called from 'batched_nms'"
  lacks: [__torch__.kornia, __torch__.torchvision.models.detection._utils, Unknown builtin op, object has no attribute nms, No such operator]
  cause: The model uses Python that TorchScript cannot compile.
  fix: |
    For detectron2, script with detectron2.export.scripting_with_instances(model, fields), or trace with TracingAdapter.
  source: torch.jit.script

- code: export-unsupported
  examples: |
    <<torch.onnx._internal.exporter._errors>>.ConversionError: Failed to decompose the FX graph
    TorchExportError: <<Failed to export the model with torch.export>>.
    ModuleNotFoundError: <<No module named 'onnxscript'>>
    <<GuardOnDataDependentSymNode>>: Could not guard on data-dependent expression u0 < 1
    torch.onnx.<<OnnxExporterError>>: Failed to export the model to ONNX.
  unlike: '[torch.onnx] Obtain model graph for `Net` with `torch.export.export`... done'
  cause: >-
    torch's newer ONNX exporter, the default from $TORCH_WITH_DYNAMO_EXPORT, needs onnxscript and cannot follow
    detection models' data-dependent shapes.
  fix: torch.onnx.export(..., dynamo=False, opset_version=16)
  source: torch.onnx

- code: export-unsupported
  examples: |
    Load model from m.onnx failed: <<Unsupported model IR version>>: 10, max supported IR version: 9
    Fatal error: mmcv:grid_sampler <<is not a registered function/op>>
    INVALID_GRAPH : <<No Op registered for>> GridSample with domain_version of 16
  unlike: Registered function/op GridSample
  cause: The ONNX runtime does not know the exported file's version or one of its operators.
  fix: |
    {pip} --upgrade onnxruntime
    If the operator is a framework's own, export by tracing, with standard operators only.
  source: onnxruntime

- code: export-unsupported
  severity: warning
  examples: |
    <<AttributeError: EXPORT_CAFFE2>>
  unlike: 'AttributeError: EXPORT'
  cause: The config lacks the keys that detectron2's Caffe2 exporter reads. Current builds of torch have no Caffe2 at all.
  fix: |
    Before the export: cfg = detectron2.export.add_export_config(cfg)
    Or export by tracing, which needs no Caffe2: export_model.py --export-method tracing --format torchscript (or onnx)
  source: detectron2's exporter

- code: package-version-conflict
  examples: |
    <<Unknown type name 'NoneType'>>: ¶ Serialized   File "code/__torch__/model.py", line 24
  unlike: "RuntimeError: Unknown type name 'Instances'"
  cause: The TorchScript model was saved by a newer torch than the runtime that loads it.
  fix: Take the libtorch, or the mobile runtime, of the torch that saved it. Or export it with the runtime's torch.
  source: torch.jit.load

- code: export-unsupported
  severity: warning
  examples: |
    AssertionError: Caffe2 export requires tracing with a model that detects. But <<no detections were obtained with the given checkpoint>> and input!
  unlike: 'WARNING: no detections in this picture'
  cause: An export follows one run of the model, and in that run the model found nothing.
  fix: Export with trained weights, their own config, and a sample picture in which the model finds something.
  source: detectron2.export
