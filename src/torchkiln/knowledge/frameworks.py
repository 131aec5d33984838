"""Frameworks: the libraries that an image holds on top of torch. detectron2 is the only one so far."""

from dataclasses import dataclass

from torchkiln.knowledge.versions import numbers
from torchkiln.probe.plan import required_checks


@dataclass(frozen=True, kw_only=True)
class Framework:
    name: str  # on PyPI and conda-forge, as a module, and as a key of the matrix
    default_version: str
    extension: str  # its compiled module
    wheel_index: str  # where its official wheels are; a lock calls this origin by the framework's name
    last_wheel_torch: str  # the newest torch and Python that have an official wheel
    last_wheel_python: str
    repository: str
    main_commit: str  # the newest commit of its main branch that torchkiln was tried with
    cpu_advice: str  # how to run it without a GPU
    collect_env_command: str  # prints the environment, for `doctor` to read

    @property
    def patches(self) -> tuple[str, ...]:
        """The names of the patches to its own files. data/remedies.yaml says which stacks get each."""
        from torchkiln.knowledge.remedies import patch_names  # slow to import, and `doctor` never needs it

        return patch_names(self.name)

    @property
    def checks(self) -> tuple[str, ...]:
        """The smoke test's checks that are skipped in an image without it."""
        image = {"cuda": "any", "torch": "2", "revision": 1}
        without = required_checks(image, "cuda", weights=True)
        every = required_checks(image | {self.name: self.default_version}, "cuda", weights=True)
        return tuple(check for check in every if check not in without)

    def is_past_official_wheels(self, torch: str) -> bool:
        return numbers(torch)[:2] > numbers(self.last_wheel_torch)


DETECTRON2 = Framework(
    name="detectron2",
    default_version="0.6",
    extension="detectron2._C",
    wheel_index="https://dl.fbaipublicfiles.com/detectron2/wheels",
    last_wheel_torch="1.10",
    last_wheel_python="3.9",
    repository="https://github.com/facebookresearch/detectron2",
    main_commit="02b5c4e295e990042a714712c21dc79b731e8833",
    cpu_advice='To run on the CPU instead, set cfg.MODEL.DEVICE = "cpu" (on the command line: MODEL.DEVICE cpu).',
    collect_env_command="python -m detectron2.utils.collect_env",
)
FRAMEWORKS = (DETECTRON2,)

TORCH_PACKAGES = ("torch", "torchvision")
# The packages whose compiled code must be built for one another.
STACK_PACKAGES = (*TORCH_PACKAGES, *(framework.name for framework in FRAMEWORKS))
