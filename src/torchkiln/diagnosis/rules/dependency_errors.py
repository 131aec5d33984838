"""Errors that come from the version of Pillow, NumPy, setuptools or protobuf."""

import re

from torchkiln.core.findings import Finding
from torchkiln.diagnosis.rules import fix_commands
from torchkiln.diagnosis.rules.log import Hit
from torchkiln.diagnosis.rules.stack import Stack
from torchkiln.diagnosis.rules.symptoms import Rank, Symptoms, cause
from torchkiln.diagnosis.rules.versions import at_least, below
from torchkiln.knowledge import bounds

SYMPTOMS = Symptoms()

_GONE_IN_PILLOW_10 = ("LINEAR", "CUBIC", "ANTIALIAS", "NORMAL", "SEQUENCE", "CONTAINER")
_GONE_IN_NUMPY_1_24 = (
    "bool", "int", "float", "str", "object", "complex", "long", "unicode", "typeDict", "asscalar", "alen", "warnings",
)  # fmt: skip
_GONE_IN_NUMPY_2 = (
    "bool8", "float_", "complex_", "unicode_", "string_", "int0", "NaN", "Inf", "infty", "product", "cumproduct",
    "alltrue", "sometrue", "trapz", "in1d", "round_", "row_stack", "asfarray", "cast", "VisibleDeprecationWarning",
)  # fmt: skip
_OLD_PILLOW = f"pillow<{bounds.PILLOW_WITHOUT_OLD_NAMES}"
_PILLOW_WITH_BOTH_NAMES = f"pillow>={bounds.PILLOW_WITH_ENUMS},<{bounds.PILLOW_WITHOUT_OLD_NAMES}"
_OLD_NUMPY = f"numpy<{bounds.NUMPY_WITHOUT_ALIASES}"
_OLD_SETUPTOOLS = f"setuptools=={bounds.LAST_SETUPTOOLS_WITH_PACKAGING}"
_PROTOBUF_3 = f"protobuf=={bounds.LAST_PROTOBUF_3}"
# For each module that may lack a name: the finding's code, and versions that the older stacks work with.
_CHANGED_MODULES = {
    "PIL": ("pillow-too-new", _PILLOW_WITH_BOTH_NAMES),
    "numpy": ("numpy-incompatible", f"numpy{bounds.NUMPY_FOR_OLD_STACKS}"),
    "setuptools": ("setuptools-incompatible", _OLD_SETUPTOOLS),
    "pkg_resources": ("setuptools-incompatible", _OLD_SETUPTOOLS),
    "distutils": ("setuptools-incompatible", _OLD_SETUPTOOLS),
    "google.protobuf": ("protobuf-incompatible", _PROTOBUF_3),
}


def _pin(code: str, message: str, hit: Hit, stack: Stack, requirement: str) -> Finding:
    name = re.split("[<>=!]", requirement)[0]
    return cause(code, message, hit, fix_commands.install(stack, requirement), hit.frame, *stack.show(name))


@SYMPTOMS.on("PIL.Image has no attribute", "module Image has no attribute", "type object Image has no attribute")
def pillow_constant(hit: Hit, stack: Stack) -> Finding | None:
    name = hit.next_name()
    if name in ("Resampling", "Transpose", "Transform"):
        message = f"This code uses Image.{name}, which came with Pillow {bounds.PILLOW_WITH_ENUMS}."
        return _pin("pillow-too-old", message, hit, stack, _PILLOW_WITH_BOTH_NAMES)
    if name not in _GONE_IN_PILLOW_10:
        return None
    message = f"Pillow {bounds.PILLOW_WITHOUT_OLD_NAMES} removed Image.{name}, which this code still uses."
    return _pin("pillow-too-new", message, hit, stack, _OLD_PILLOW)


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
    message = f"This code uses a part of Pillow that version {bounds.PILLOW_WITHOUT_OLD_NAMES} removed."
    return _pin("pillow-too-new", message, hit, stack, _OLD_PILLOW)


@SYMPTOMS.on("cannot import name PILLOW_VERSION")
def pillow_version(hit: Hit, stack: Stack) -> Finding:
    message = (
        f"Pillow {bounds.PILLOW_WITHOUT_PILLOW_VERSION} removed PILLOW_VERSION, "
        f"which torchvision before {bounds.TORCHVISION_WITHOUT_PILLOW_VERSION} imports."
    )
    return _pin("pillow-too-new", message, hit, stack, f"pillow<{bounds.PILLOW_WITHOUT_PILLOW_VERSION}")


@SYMPTOMS.on("module numpy has no attribute")
def numpy_attribute(hit: Hit, stack: Stack) -> Finding | None:
    name = hit.next_name()
    if name in _GONE_IN_NUMPY_1_24:
        message = f"NumPy {bounds.NUMPY_WITHOUT_ALIASES} removed np.{name}, which this code still uses."
        return _pin("numpy-incompatible", message, hit, stack, _OLD_NUMPY)
    if name in ("dtypes", "exceptions"):
        message = f"This code uses np.{name}, which came with NumPy {bounds.NUMPY_WITH_DTYPES}."
        return _pin("numpy-incompatible", message, hit, stack, f"numpy>={bounds.NUMPY_WITH_DTYPES},<2")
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
            "numpy-incompatible",
            message,
            hit,
            stack,
            "numpy>=2" if at_least(numpy, bounds.LAST_NUMPY_1) else f"numpy{bounds.NUMPY_FOR_NUMPY_1_BUILDS}",
        )
    message = (
        "NumPy 2 is installed, but this code was written or compiled for NumPy 1. "
        f"torch supports NumPy 2 from {bounds.TORCH_WITH_NUMPY_2}."
    )
    return cause(
        "numpy-incompatible", message, hit, fix_commands.install(stack, "numpy<2"), *stack.show("numpy", "torch")
    )


@SYMPTOMS.on("numpy.float64> cannot be safely interpreted", "requested array has an inhomogeneous shape")
def stricter_numpy(hit: Hit, stack: Stack) -> Finding | None:
    if "float64" in hit.text:
        message = (
            f"From {bounds.NUMPY_WITHOUT_FLOAT_COUNTS}, NumPy refuses a float as a count, "
            f"which pycocotools before {bounds.PYCOCOTOOLS_WITH_INTEGER_COUNTS} passes."
        )
        return cause(
            "numpy-incompatible",
            message,
            hit,
            fix_commands.install(stack, f"pycocotools>={bounds.PYCOCOTOOLS_FOR_NEW_NUMPY}"),
        )
    if "-packages" not in hit.frame:  # in the user's own code, the data is the likelier fault
        return None
    message = (
        f"From {bounds.NUMPY_WITHOUT_ALIASES}, NumPy refuses to make an array from rows of different lengths, "
        "which this package does."
    )
    return _pin("numpy-incompatible", message, hit, stack, _OLD_NUMPY)


@SYMPTOMS.on("use_2to3 is invalid")
def two_to_three(hit: Hit, stack: Stack) -> Finding:
    message = f"setuptools {bounds.SETUPTOOLS_WITHOUT_2TO3} removed use_2to3, which this package's build asks for."
    return _pin("setuptools-incompatible", message, hit, stack, f"setuptools<{bounds.SETUPTOOLS_WITHOUT_2TO3}")


@SYMPTOMS.on("distutils has no attribute version")
def distutils_version(hit: Hit, stack: Stack) -> Finding:
    message = (
        f"From {bounds.SETUPTOOLS_WITHOUT_DISTUTILS_VERSION}, setuptools brings a distutils that breaks "
        f"torch.utils.tensorboard in torch {bounds.LAST_TORCH_WITH_DISTUTILS_VERSION} and older."
    )
    return _pin(
        "setuptools-incompatible", message, hit, stack, f"setuptools=={bounds.LAST_SETUPTOOLS_WITH_DISTUTILS_VERSION}"
    )


@SYMPTOMS.on(
    "import name packaging from pkg_resources",
    "pkg_resources has no attribute packaging",
    "No module named pkg_resources.extern",
)
def vendored_packaging(hit: Hit, stack: Stack) -> Finding:
    message = (
        f"setuptools {bounds.SETUPTOOLS_WITHOUT_PACKAGING} removed pkg_resources.packaging, "
        f"which torch before {bounds.TORCH_WITHOUT_VENDORED_PACKAGING} imports."
    )
    return _pin("setuptools-incompatible", message, hit, stack, _OLD_SETUPTOOLS)


@SYMPTOMS.on("No module named pkg_resources", "No module named distutils", "No module named setuptools")
def no_setuptools(hit: Hit, stack: Stack) -> Finding | None:
    if hit.after.startswith((".extern", "_")):
        return None
    message = (
        "This code needs pkg_resources or distutils from setuptools. "
        f"setuptools {bounds.SETUPTOOLS_WITHOUT_PKG_RESOURCES} removed pkg_resources, and from "
        f"Python {bounds.PYTHON_WITHOUT_SETUPTOOLS} setuptools is not installed by default."
    )
    return _pin("setuptools-incompatible", message, hit, stack, f"setuptools<{bounds.SETUPTOOLS_WITHOUT_PKG_RESOURCES}")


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
    return _pin("setuptools-incompatible", message, hit, stack, _OLD_SETUPTOOLS)


@SYMPTOMS.on(
    "Descriptors cannot be created directly",
    "Descriptors cannot not be created directly",
    "Descriptors should not be created directly",
    "generated code is out of date and must be regenerated",
    "Downgrade the protobuf package",
)
def protobuf_too_new(hit: Hit, stack: Stack) -> Finding:
    message = "protobuf 4 and later refuse the generated code in an older package, such as tensorboard, onnx or Caffe2."
    return _pin("protobuf-incompatible", message, hit, stack, f"protobuf<{bounds.PROTOBUF_REFUSING_OLD_CODE}")


@SYMPTOMS.on(
    "import name builder from google.protobuf",
    "has no attribute _internal_create_key",
    "unexpected keyword argument serialized_options",
)
def protobuf_too_old(hit: Hit, stack: Stack) -> Finding:
    message = f"A package's generated code needs protobuf {bounds.PROTOBUF_WITH_BUILDER} or later."
    return _pin("protobuf-incompatible", message, hit, stack, _PROTOBUF_3)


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
    return _pin(
        "protobuf-incompatible",
        message,
        hit,
        stack,
        f"protobuf>={bounds.LAST_PROTOBUF_3},<{bounds.PROTOBUF_WITHOUT_OLD_API}",
    )


@SYMPTOMS.on("KeyError: info")
def coco_without_info(hit: Hit, stack: Stack) -> Finding | None:
    if "pycocotools" not in hit.frame:
        return None
    first, last = bounds.FIRST_PYCOCOTOOLS_NEEDING_INFO, bounds.LAST_PYCOCOTOOLS_NEEDING_INFO
    message = f'pycocotools {first} and {last} fail on annotations that have no "info" key.'
    return _pin("pycocotools-incompatible", message, hit, stack, f"pycocotools!={first},!={last}")


@SYMPTOMS.on("was a deprecated alias for the builtin", rank=Rank.GUESS)
def numpy_alias(hit: Hit, stack: Stack) -> Finding:
    """An older NumPy's harmless warning says "is" where this error says "was"."""
    message = (
        f"NumPy {bounds.NUMPY_WITHOUT_ALIASES} removed aliases such as np.bool and np.float, "
        "which this code still uses."
    )
    return _pin("numpy-incompatible", message, hit, stack, _OLD_NUMPY)


@SYMPTOMS.on("AttributeError: module", "ImportError: cannot import name", "No module named", rank=Rank.GUESS)
def name_has_moved(hit: Hit, stack: Stack) -> Finding | None:
    """Any other name that one of these packages lacks. One missing from `numpy` itself is more often a typo."""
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
