"""Frameworks: the libraries that an image holds on top of torch. detectron2 is the only one so far."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Framework:
    name: str  # on PyPI and conda-forge, as a module, and as a key of the matrix
    default_version: str
    wheel_index: str  # where its makers publish wheels; a lock calls this origin by the framework's name


DETECTRON2 = Framework(
    name="detectron2", default_version="0.6", wheel_index="https://dl.fbaipublicfiles.com/detectron2/wheels"
)
FRAMEWORKS = (DETECTRON2,)

TORCH_PACKAGES = ("torch", "torchvision")
# The packages whose compiled code must be built for one another.
STACK_PACKAGES = (*TORCH_PACKAGES, *(framework.name for framework in FRAMEWORKS))
