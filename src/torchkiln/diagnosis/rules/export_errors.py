"""Errors while exporting to ONNX, Caffe2 or TorchScript, or while loading what was exported."""

import re

from torchkiln.core.findings import Finding
from torchkiln.diagnosis.rules import fix_commands
from torchkiln.diagnosis.rules.log import Hit
from torchkiln.diagnosis.rules.stack import Stack
from torchkiln.diagnosis.rules.symptoms import Rank, Symptoms, cause
from torchkiln.diagnosis.rules.versions import at_least
from torchkiln.knowledge import bounds
from torchkiln.knowledge.frameworks import DETECTRON2

SYMPTOMS = Symptoms()

_CODE = "export-unsupported"
_TRACING = (
    "Export by tracing, which needs no Caffe2: export_model.py --export-method tracing --format torchscript (or onnx)"
)
_SCRIPT_IT = "scripted = torch.jit.script(model.eval())  # it returns (losses, detections)"


def _newer_exporter(stack: Stack) -> str:
    if at_least(stack.torch.version, bounds.TORCH_WITH_OPSET_16):
        return "torch.onnx.export(..., opset_version=16)"
    cuda = stack.torch.cuda if stack.torch.cuda in ("cpu", "10.2", "11.3") else "11.3"
    return (
        f"{fix_commands.install_torch(stack.with_torch(bounds.TORCH_WITH_OPSET_16), cuda)}\n"
        "Reinstall detectron2 for that torch, and export with opset_version=16."
    )


@SYMPTOMS.on("UNKNOWN_SCALAR", "torch._C.Value object is not iterable", "torch._C.Value object is not subscriptable")
def old_exporter(hit: Hit, stack: Stack) -> Finding:
    message = (
        f"Before torch {bounds.TORCH_WITH_OPSET_16}, the ONNX exporter loses track of tensors' types and shapes in "
        "the scripted helpers that detectron2's models call."
    )
    return cause(_CODE, message, hit, _newer_exporter(stack), *stack.show("torch"))


@SYMPTOMS.on(
    "to ONNX opset version",
    "Unsupported ONNX opset version",
    "ONNX export failed",
    "Unsupported: ONNX export of",
    "UnsupportedOperatorError",
    "Failed to export an ONNX attribute",
    "SymbolicValueError",
    "No ONNX function found for",
)
def operator_not_in_opset(hit: Hit, stack: Stack) -> Finding:
    operator = "".join(
        re.findall(r"operator:? '?([\w:]+)", " ".join((hit.before[-120:] + hit.text + hit.rest).split()))[:1]
    )
    opset = hit.next(r"addedinversion(\d+)") or "16"
    message = (
        "The chosen ONNX opset, in this torch, has no form of "
        f"{f'the operator {operator}' if operator else 'an operator that the model uses'}."
    )
    if "grid_sampler" in operator:
        message += f" Mask pasting and PointRend use it; it came with opset 16 and torch {bounds.TORCH_WITH_OPSET_16}."
    fix = f"torch.onnx.export(..., opset_version={opset})"
    if not at_least(stack.torch.version, bounds.TORCH_WITH_OPSET_16) and int(opset[:3]) >= 16:
        fix += f"\nThat needs torch {bounds.TORCH_WITH_OPSET_16} or later: {_newer_exporter(stack).splitlines()[0]}"
    return cause(_CODE, message, hit, fix, *stack.show("torch"))


@SYMPTOMS.on(
    "module onnx has no attribute optimizer",
    "No module named onnx.optimizer",
    "import name optimizer from onnx",
    "has no attribute polish_model",
)
def onnx_optimizer(hit: Hit, stack: Stack) -> Finding:
    message = (
        f"onnx {bounds.ONNX_WITHOUT_OPTIMIZER} removed its optimizer, "
        "which detectron2's Caffe2 exporter and other old code still call."
    )
    return cause(
        _CODE,
        message,
        hit,
        f"{fix_commands.install(stack, 'onnx==' + bounds.LAST_ONNX_WITH_OPTIMIZER)}  # up to Python 3.8\n{_TRACING}",
        *stack.show("onnx"),
    )


@SYMPTOMS.on(
    "No module named caffe2",
    "from caffe2.proto",
    "initialized module caffe2.",
    "import name Caffe2Tracer",
    "name Caffe2Tracer is not defined",
    "import name add_export_config",
    "import name export_caffe2_model",
    "import name export_onnx_model",
    "AttributeError: EXPORT_CAFFE2",
    "No such operator _caffe2::",
    "_OpNamespace _caffe2 object",
    "Could not run _caffe2::",
    "No Op registered for AliasWithName",
    "Unknown builtin op: _caffe2::",
    "has no attribute Caffe2Tracer",
)
def no_caffe2(hit: Hit, stack: Stack) -> Finding | None:
    if hit.next("^import"):  # a line of source in a traceback
        return None
    message = (
        "This export goes through Caffe2, which current builds of torch no longer have and other runtimes never had."
    )
    fix = _TRACING
    if "detectron2/export/" in hit.traceback:
        message = (
            "detectron2 0.6 imports Caffe2 as soon as detectron2.export is imported, and this torch has no Caffe2. "
            "So no kind of export works."
        )
        fix = 'In detectron2/export/__init__.py, remove the line "from .api import *". Tracing and scripting then work.'
    return cause(_CODE, message, hit, fix, hit.frame, *stack.show("torch"))


@SYMPTOMS.on("import name STABLE_ONNX_OPSET_VERSION")
def script_newer_than_package(hit: Hit, stack: Stack) -> Finding:
    message = "The export script is from a later detectron2 than the installed one."
    return cause(_CODE, message, hit, "In the script, replace that import with: STABLE_ONNX_OPSET_VERSION = 11")


@SYMPTOMS.on("Unknown builtin op", "Could not find any similar ops to")
def operators_not_loaded(hit: Hit, stack: Stack) -> Finding | None:
    package = hit.next(r"^:?(\w+)::")
    if package in ("_caffe2", "") or ("similar" in hit.text and hit.log.mentions("Unknown builtin op")):
        return None
    if package in ("aten", "prim"):
        message = (
            "The model uses an operator that TorchScript in this torch does not have. It may have been saved by a "
            "newer torch."
        )
        return cause(_CODE, message, hit, "Load it with the version of torch that saved it.")
    module = DETECTRON2.extension if package == DETECTRON2.name else package
    message = f"The scripted model calls {package}'s operators, and they are not loaded in this process."
    return cause(
        _CODE,
        message,
        hit,
        f"Before torch.jit.load: import {module}\nIn C++, link its library with -Wl,--no-as-needed.",
    )


@SYMPTOMS.on(
    "Tracer cannot infer type of",
    "can be output from traced functions",
    "can be inputs to traced functions",
    "can be traced",
    "Encountering a dict at the output of the tracer",
    "are supported as JIT inputs",
    "Tracing failed sanity checks",
    "TracingCheckError",
    "it is not part of the active trace",
)
def cannot_trace(hit: Hit, stack: Stack) -> Finding | None:
    if hit.text.endswith("be traced") and "Tensors" not in hit.before[-80:]:
        return None
    if hit.log.mentions(DETECTRON2.name, "Instances(") and not hit.log.mentions(
        "torchvision.models.detection", "torchvision/models/detection"
    ):
        message = "Tracing takes and returns only tensors, and detectron2's models use dictionaries and Instances."
        return cause(
            _CODE,
            message,
            hit,
            "from detectron2.export import TracingAdapter\n"
            "adapter = TracingAdapter(model, inputs); torch.jit.trace(adapter, adapter.flattened_inputs)",
        )
    message = (
        "torch.jit.trace cannot record this model. torchvision's Faster and Mask R-CNN return lists of dictionaries "
        "and branch on their data, so script them instead."
    )
    return cause(_CODE, message, hit, _SCRIPT_IT)


@SYMPTOMS.on(
    "Could not export Python function call",
    "torch.jit.frontend.",
    "Compiled functions can't take variable number of arguments",
    "Tried to access nonexistent attribute",
    "is being compiled since it was called from",
    rank=Rank.EFFECT,
)
def cannot_script(hit: Hit, stack: Stack) -> Finding | None:
    if hit.log.mentions("Unknown builtin op", "object has no attribute nms", "No such operator"):
        return None
    message = "The model uses Python that TorchScript cannot compile."
    return cause(
        _CODE,
        message,
        hit,
        "For detectron2, script with detectron2.export.scripting_with_instances(model, fields), or trace with "
        "TracingAdapter.",
    )


@SYMPTOMS.on(
    "torch.onnx._internal.exporter._errors",
    "Failed to export the model with torch.export",
    "No module named onnxscript",
    "GuardOnDataDependentSymNode",
    "OnnxExporterError",
)
def dynamo_exporter(hit: Hit, stack: Stack) -> Finding:
    message = (
        f"torch's newer ONNX exporter, the default from {bounds.TORCH_WITH_DYNAMO_EXPORT}, needs onnxscript and "
        "cannot follow detection models' data-dependent shapes."
    )
    return cause(_CODE, message, hit, "torch.onnx.export(..., dynamo=False, opset_version=16)", *stack.show("torch"))


@SYMPTOMS.on("Unsupported model IR version", "is not a registered function/op", "No Op registered for")
def runtime_refuses(hit: Hit, stack: Stack) -> Finding | None:
    if hit.next("^AliasWithName"):
        return None
    message = "The ONNX runtime does not know the exported file's version or one of its operators."
    return cause(_CODE, message, hit, f"{fix_commands.PIP} --upgrade onnxruntime\n{_TRACING}")


@SYMPTOMS.on(
    "torch/onnx/",
    "torchonnxutils.py",
    "torchonnxsymbolic_",
    "detectron2/export/",
    "detectron2exportcaffe2",
    rank=Rank.GUESS,
)
def fails_in_exporter(hit: Hit, stack: Stack) -> Finding | None:
    """An unknown error counts when the exporter itself raised it, not the model or data that it was running."""
    error = hit.log.exception
    if error is None or not re.search(r"torch[/\\]onnx[/\\]|detectron2[/\\]export[/\\]", error.frame):
        return None
    message = "The exporter itself failed on this model, with these versions."
    return cause(_CODE, message, error, f"{_newer_exporter(stack)}\n{_TRACING}", error.frame, *stack.show("torch"))
