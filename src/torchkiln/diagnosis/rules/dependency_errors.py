"""Errors that come from the version of Pillow, NumPy, setuptools or protobuf."""

import re

from torchkiln.core.findings import Finding
from torchkiln.diagnosis.rules import fix_commands
from torchkiln.diagnosis.rules.log import Hit
from torchkiln.diagnosis.rules.stack import Stack
from torchkiln.diagnosis.rules.symptoms import Rank, Symptoms, cause
from torchkiln.diagnosis.rules.versions import at_least, below

SYMPTOMS = Symptoms()

_GONE_IN_PILLOW_10 = ("LINEAR", "CUBIC", "ANTIALIAS", "NORMAL", "SEQUENCE", "CONTAINER")
_GONE_IN_NUMPY_1_24 = (
    "bool",
    "int",
    "float",
    "str",
    "object",
    "complex",
    "long",
    "unicode",
    "typeDict",
    "asscalar",
    "alen",
    "warnings",
)


_GONE_IN_NUMPY_2 = (
    "bool8", "float_", "complex_", "unicode_", "string_", "int0", "NaN", "Inf", "infty", "product", "cumproduct",
    "alltrue", "sometrue", "trapz", "in1d", "round_", "row_stack", "asfarray", "cast", "VisibleDeprecationWarning",
)  # fmt: skip
# The module that lacks a name, the code, and versions that the older stacks work with.
_CHANGED_MODULES = {
    "PIL": ("pillow-too-new", "pillow>=9.1,<10"),
    "numpy": ("numpy-incompatible", "numpy>=1.21,<1.24"),
    "setuptools": ("setuptools-incompatible", "setuptools==69.5.1"),
    "pkg_resources": ("setuptools-incompatible", "setuptools==69.5.1"),
    "distutils": ("setuptools-incompatible", "setuptools==69.5.1"),
    "google.protobuf": ("protobuf-incompatible", "protobuf==3.20.3"),
}


def _pin(code: str, message: str, hit: Hit, stack: Stack, requirement: str) -> Finding:
    name = re.split("[<>=!]", requirement)[0]
    return cause(code, message, hit, fix_commands.install(stack, requirement), hit.frame, *stack.show(name))


@SYMPTOMS.on("PIL.Image has no attribute", "module Image has no attribute", "type object Image has no attribute")
def pillow_constant(hit: Hit, stack: Stack) -> Finding | None:
    name = hit.next_name()
    if name in ("Resampling", "Transpose", "Transform"):
        return _pin(
            "pillow-too-old", f"This code uses Image.{name}, which came with Pillow 9.1.", hit, stack, "pillow>=9.1,<10"
        )
    if name not in _GONE_IN_PILLOW_10:
        return None
    return _pin(
        "pillow-too-new", f"Pillow 10 removed Image.{name}, which this code still uses.", hit, stack, "pillow<10"
    )


@SYMPTOMS.on(
    "Font object has no attribute getsize",
    "Font object has no attribute getoffset",
    "ImageDraw object has no attribute textsize",
    "from PIL._util",
    "PIL._util has no attribute",
    "import name LINEAR from PIL",
    "import name ANTIALIAS from PIL",
)
def pillow_function(hit: Hit, stack: Stack) -> Finding | None:
    if "Error" not in hit.lead:
        return None
    return _pin("pillow-too-new", "This code uses a part of Pillow that version 10 removed.", hit, stack, "pillow<10")


@SYMPTOMS.on("cannot import name PILLOW_VERSION")
def pillow_version(hit: Hit, stack: Stack) -> Finding:
    return _pin(
        "pillow-too-new",
        "Pillow 7 removed PILLOW_VERSION, which torchvision before 0.5 imports.",
        hit,
        stack,
        "pillow<7",
    )


@SYMPTOMS.on("module numpy has no attribute")
def numpy_attribute(hit: Hit, stack: Stack) -> Finding | None:
    name = hit.next_name()
    if name in _GONE_IN_NUMPY_1_24:
        return _pin(
            "numpy-incompatible", f"NumPy 1.24 removed np.{name}, which this code still uses.", hit, stack, "numpy<1.24"
        )
    if name in ("dtypes", "exceptions"):
        return _pin(
            "numpy-incompatible", f"This code uses np.{name}, which came with NumPy 1.25.", hit, stack, "numpy>=1.25,<2"
        )
    return numpy_2(hit, stack) if name in _GONE_IN_NUMPY_2 else None


@SYMPTOMS.on(
    "compiled using NumPy 1.x",
    "_ARRAY_API not found",
    "was removed in the NumPy 2.0 release",
    "Numpy is not available",
    "Unable to avoid copy while creating an array",
    "Could not infer dtype of numpy.float",
    "Could not infer dtype of numpy.int64",
    "expected np.ndarray (got numpy.ndarray)",
    "Failed to initialize NumPy",
    "may indicate binary incompatibility",
    "multiarray failed to import",
    "compiled against API version",
    "compiled against ABI version",
    "No module named numpy._core",
)
def numpy_2(hit: Hit, stack: Stack) -> Finding | None:
    if hit.next("^:Nomodulenamed.numpy['\"]"):
        return cause(
            "package-missing", "numpy is not installed for this Python.", hit, fix_commands.install(stack, "numpy")
        )
    if "RuntimeWarning" in hit.lead:
        return None  # Cython's harmless notice that a structure grew
    numpy = stack.package("numpy").version
    too_old = hit.log.mentions(
        "compiled against API version",
        "numpy._core",
        "Expected 88 from C header, got 80",
        "Expected 96 from C header, got 80",
    ) and not hit.log.mentions("compiled using NumPy 1.x")
    if too_old or below(numpy, "2"):
        message = "A package was compiled for a newer NumPy than the installed one."
        return _pin(
            "numpy-incompatible", message, hit, stack, "numpy>=2" if at_least(numpy, "1.26") else "numpy>=1.23,<2"
        )
    message = (
        "NumPy 2 is installed, but this code was written or compiled for NumPy 1. torch supports NumPy 2 from 2.3."
    )
    return cause(
        "numpy-incompatible", message, hit, fix_commands.install(stack, "numpy<2"), *stack.show("numpy", "torch")
    )


@SYMPTOMS.on("numpy.float64> cannot be safely interpreted", "requested array has an inhomogeneous shape")
def stricter_numpy(hit: Hit, stack: Stack) -> Finding | None:
    if "float64" in hit.text:
        message = "From 1.18, NumPy refuses a float as a count, which pycocotools before 2.0.1 passes."
        return cause("numpy-incompatible", message, hit, fix_commands.install(stack, "pycocotools>=2.0.2"))
    if "-packages" not in hit.frame:  # in the user's own code, the data is the likelier fault
        return None
    message = "From 1.24, NumPy refuses to make an array from rows of different lengths, which this package does."
    return _pin("numpy-incompatible", message, hit, stack, "numpy<1.24")


@SYMPTOMS.on("use_2to3 is invalid")
def two_to_three(hit: Hit, stack: Stack) -> Finding:
    message = "setuptools 58 removed use_2to3, which this package's build asks for."
    return _pin("setuptools-incompatible", message, hit, stack, "setuptools<58")


@SYMPTOMS.on("distutils has no attribute version")
def distutils_version(hit: Hit, stack: Stack) -> Finding:
    message = "From 59.6, setuptools brings a distutils that breaks torch.utils.tensorboard in torch 1.10 and older."
    return _pin("setuptools-incompatible", message, hit, stack, "setuptools==59.5.0")


@SYMPTOMS.on(
    "import name packaging from pkg_resources",
    "pkg_resources has no attribute packaging",
    "No module named pkg_resources.extern",
)
def vendored_packaging(hit: Hit, stack: Stack) -> Finding:
    message = "setuptools 70 removed pkg_resources.packaging, which torch before 2.2 imports."
    return _pin("setuptools-incompatible", message, hit, stack, "setuptools==69.5.1")


@SYMPTOMS.on("No module named pkg_resources", "No module named distutils", "No module named setuptools")
def no_setuptools(hit: Hit, stack: Stack) -> Finding | None:
    if hit.after.startswith((".extern", "_")):
        return None
    message = (
        "This code needs pkg_resources or distutils from setuptools. setuptools 82 removed pkg_resources, and from "
        "Python 3.12 setuptools is not installed by default."
    )
    return _pin("setuptools-incompatible", message, hit, stack, "setuptools<82")


@SYMPTOMS.on(
    "pkgutil has no attribute ImpImporter",
    "canonicalize_version() got an unexpected keyword",
    "from setuptools.command.develop",
    "install_layout",
    "AssertionError: /usr/lib/python",
)
def setuptools_age(hit: Hit, stack: Stack) -> Finding | None:
    if "Error" not in hit.line or ("AssertionError" in hit.text and "distutils" not in hit.rest):
        return None
    message = "This setuptools does not fit the Python, or the packaging library, beside it."
    return _pin("setuptools-incompatible", message, hit, stack, "setuptools==69.5.1")


@SYMPTOMS.on(
    "Descriptors cannot be created directly",
    "Descriptors cannot not be created directly",
    "Descriptors should not be created directly",
    "generated code is out of date and must be regenerated",
    "Downgrade the protobuf package",
)
def protobuf_too_new(hit: Hit, stack: Stack) -> Finding:
    message = "protobuf 4 and later refuse the generated code in an older package, such as tensorboard, onnx or Caffe2."
    return _pin("protobuf-incompatible", message, hit, stack, "protobuf<3.21")


@SYMPTOMS.on(
    "import name builder from google.protobuf",
    "has no attribute _internal_create_key",
    "unexpected keyword argument serialized_options",
)
def protobuf_too_old(hit: Hit, stack: Stack) -> Finding:
    message = "A package's generated code needs protobuf 3.20 or later."
    return _pin("protobuf-incompatible", message, hit, stack, "protobuf==3.20.3")


@SYMPTOMS.on(
    "import name runtime_version from google.protobuf",
    "Protobuf Gencode/Runtime",
    "google.protobuf.runtime_version.VersionError",
)
def protobuf_gencode(hit: Hit, stack: Stack) -> Finding:
    message = "A package's generated code needs a newer protobuf than the installed one."
    return cause(
        "protobuf-incompatible", message, hit, f"{fix_commands.PIP} --upgrade protobuf", *stack.show("protobuf")
    )


@SYMPTOMS.on(
    "unexpected keyword argument including_default_value_fields",
    "MessageFactory object has no attribute GetPrototype",
    "No module named google.protobuf",
    "FieldDescriptor object has no attribute",
)
def protobuf_api(hit: Hit, stack: Stack) -> Finding:
    message = "This code uses a part of protobuf that the installed version does not have."
    return _pin("protobuf-incompatible", message, hit, stack, "protobuf>=3.20.3,<5")


@SYMPTOMS.on("KeyError: info")
def coco_without_info(hit: Hit, stack: Stack) -> Finding | None:
    if "pycocotools" not in hit.frame:
        return None
    message = 'pycocotools 2.0.9 and 2.0.10 fail on annotations that have no "info" key.'
    return _pin("pycocotools-incompatible", message, hit, stack, "pycocotools!=2.0.9,!=2.0.10")


@SYMPTOMS.on("was a deprecated alias for the builtin", rank=Rank.GUESS)
def numpy_alias(hit: Hit, stack: Stack) -> Finding:
    """Before 1.24, NumPy's harmless warning says "is" where this error says "was"."""
    message = "NumPy 1.24 removed aliases such as np.bool and np.float, which this code still uses."
    return _pin("numpy-incompatible", message, hit, stack, "numpy<1.24")


@SYMPTOMS.on("AttributeError: module", "ImportError: cannot import name", "No module named", rank=Rank.GUESS)
def name_has_moved(hit: Hit, stack: Stack) -> Finding | None:
    """Any other name that one of these packages lacks. One missing from `numpy` itself is more often a slip."""
    module = hit.next(r"^.{1,80}?from['\"`]([\w.]+)") if "import name" in hit.text else hit.next_name()
    package = next((name for name in _CHANGED_MODULES if f"{module}.".startswith(f"{name}.")), None)
    if package is None or module == "numpy" or (module == package and "named" in hit.text):
        return None
    if module == "PIL.Image" and "-packages" not in hit.frame:
        return None
    code, requirement = _CHANGED_MODULES[package]
    return _pin(
        code, f"This code uses a part of {module} that the installed version does not have.", hit, stack, requirement
    )
