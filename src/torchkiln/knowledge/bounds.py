"""The versions at which a package changed in a way that breaks a stack. Each stands here and nowhere else.

Rules and the text of their fixes import these. The tables in data/ write them as $NAME.
Those that data/remedies.yaml uses are part of each lock, so changing one makes locks stale.
"""

from string import Template

# What torchkiln can build
OLDEST_TORCH = "1.8"  # detectron2 0.6 supports no older one
OLDEST_PYTHON = "3.8"  # the probe runs on no older one
OLDEST_CUDA_WITH_DEV_IMAGE = "11"  # no older nvcc is packaged for the base image

# CUDA
CUDA_WITH_MINOR_COMPATIBILITY = "11"
CUDA_WITH_SM_86 = "11.1"
CUDA_WITH_SM_89 = "11.8"
OLDEST_CAPABILITY_OF_NEW_NVCC = "7.5"

# torch and torchvision
TORCH_WITH_PTX_FALLBACK = "1.13"  # asks an nvrtc that is older than the GPU for PTX
TORCH_WITH_OPSET_16 = "1.12"  # also the first whose ONNX exporter handles detectron2's models unpatched
TORCH_WITHOUT_VENDORED_PACKAGING = "2.2"  # stopped importing pkg_resources.packaging
TORCH_WITH_NUMPY_2 = "2.3"
TORCH_WITH_DYNAMO_EXPORT = "2.9"  # the default from this release on
TORCH_FOR_NEW_PILLOW_AND_NUMPY = "2.1"  # from here on, detectron2 is patched, not held to old Pillow and NumPy
LAST_TORCH_WITH_DISTUTILS_VERSION = "1.10"
LAST_TORCH_WITH_THC = "1.10"
LAST_TORCH_WITH_AT_CHECK = "1.4"
LAST_TORCH_WITH_WHOLE_SIX = "1.8"  # later ones dropped names from torch._six
LAST_TORCH_WITH_SIX = "1.13"
FIRST_TORCH_WITH_SPLIT_CUDA = "1.8"  # libtorch_cuda_cu.so and libtorch_cuda_cpp.so
LAST_TORCH_WITH_SPLIT_CUDA = "1.13"
TORCHVISION_WITHOUT_PILLOW_VERSION = "0.5"
TORCHVISION_WITH_STABLE_ABI = "0.29"  # runs on later releases of torch too

# Pillow
PILLOW_WITHOUT_PILLOW_VERSION = "7"
PILLOW_WITH_ENUMS = "9.1"  # Image.Resampling
PILLOW_WITHOUT_OLD_NAMES = "10"  # Image.LINEAR, Font.getsize

# NumPy
NUMPY_WITHOUT_FLOAT_COUNTS = "1.18"
NUMPY_WITHOUT_ALIASES = "1.24"  # np.bool, np.int, np.float; it also refuses ragged arrays
NUMPY_WITH_DTYPES = "1.25"
LAST_NUMPY_1 = "1.26"
NUMPY_FOR_OLD_STACKS = f">=1.21,<{NUMPY_WITHOUT_ALIASES}"
NUMPY_FOR_NUMPY_1_BUILDS = ">=1.23,<2"

# setuptools
SETUPTOOLS_WITHOUT_2TO3 = "58"
SETUPTOOLS_WITHOUT_DISTUTILS_VERSION = "59.6"
LAST_SETUPTOOLS_WITH_DISTUTILS_VERSION = "59.5.0"
SETUPTOOLS_WITHOUT_PACKAGING = "70"
LAST_SETUPTOOLS_WITH_PACKAGING = "69.5.1"
SETUPTOOLS_WITHOUT_PKG_RESOURCES = "82"
PYTHON_WITHOUT_SETUPTOOLS = "3.12"

# protobuf
PROTOBUF_WITH_BUILDER = "3.20"
LAST_PROTOBUF_3 = "3.20.3"
PROTOBUF_REFUSING_OLD_CODE = "3.21"  # PyPI numbers this release 4.21
PROTOBUF_WITHOUT_OLD_API = "5"
TENSORBOARD_FOR_PROTOBUF_4 = "2.10"

# Others
PYCOCOTOOLS_WITH_INTEGER_COUNTS = "2.0.1"
PYCOCOTOOLS_FOR_NEW_NUMPY = "2.0.2"
FIRST_PYCOCOTOOLS_NEEDING_INFO = "2.0.9"
LAST_PYCOCOTOOLS_NEEDING_INFO = "2.0.10"
ONNX_WITHOUT_OPTIMIZER = "1.9"
LAST_ONNX_WITH_OPTIMIZER = "1.8.1"
MKL_WITHOUT_PROFILER = "2024.1"
GLIBC_WITHOUT_EXECUTABLE_STACK = "2.41"


def fill_in(table: str) -> str:
    """A table's text with each $NAME replaced. An unknown name raises KeyError, and $$ is a dollar sign."""
    return Template(table).substitute(globals())
