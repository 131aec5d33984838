"""From what happened in a live Python to its facts and findings."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from torchkiln.core.findings import Finding, has_error
from torchkiln.core.local_gpus import LocalGpus
from torchkiln.diagnosis.facts import SYS_PLATFORMS, Facts, Gpu, Package, package_name
from torchkiln.diagnosis.gathered import compiled_cuda
from torchkiln.diagnosis.live.targets import Step
from torchkiln.diagnosis.rules.diagnosis import distinct, explain_error, judge_facts, not_covered_by, worst_first
from torchkiln.diagnosis.rules.wording import finding
from torchkiln.knowledge.architectures import parse_architectures
from torchkiln.knowledge.catalog import Knowledge
from torchkiln.knowledge.frameworks import FRAMEWORKS, STACK_PACKAGES, TORCH_PACKAGES
from torchkiln.knowledge.versions import numbers

# Prediction and training work without these.
_OPTIONAL = ("toolkit", "installed", "cpp_extension", "detectron2.export", "torchaudio")
_LOADED_BY = {name: name for name in TORCH_PACKAGES} | {each.name: each.extension for each in FRAMEWORKS}


def facts_of(steps: Mapping[str, Step], machine: LocalGpus, *, sees_the_gpus: bool) -> Facts:
    """An image is examined without access to the GPUs, so it is only checked for whether it would support them."""

    def found(step: str) -> dict[str, Any]:
        return steps[step].found if step in steps else {}

    python, toolkit = found("python"), found("toolkit")
    packages = {package.name: package for package in _recorded(found("installed"))}
    for name, loader in _LOADED_BY.items():
        if name in python["absent"]:
            packages.pop(name, None)
        else:
            packages[name] = _as_imported(packages.get(name) or Package(name=name), found(name), found(loader))
    is_cuda = found("torch").get("cuda") is not None
    seen = [Gpu(**gpu) for gpu in found("gpus").get("gpus", ())]
    installed_gpus = [
        Gpu(name=gpu.name, capability=gpu.capability or "") for gpu in machine.gpus if sees_the_gpus or is_cuda
    ]
    available = bool(seen) if sees_the_gpus and "gpus" in found("gpus") else None
    absent = tuple(name for name in _LOADED_BY if name in python["absent"])
    return Facts(
        packages=tuple(packages.values()),
        absent=absent,
        python=python["version"],
        platform=SYS_PLATFORMS.get(python["platform"], ""),
        machine=python["machine"],
        toolkit=toolkit.get("nvcc") or "",
        gpus=tuple(seen or installed_gpus),
        driver=(machine.driver or "") if seen or installed_gpus else "",
        cuda_available=available,
        exercised=True,
        cpu_only_machine=sees_the_gpus and not (seen or installed_gpus),
        lines={
            "absent": f"Python {python['version']} finds no {', no '.join(absent)}",
            "cuda_available": f"torch.cuda.is_available() is {available}",
            "toolkit": f"{toolkit.get('nvcc_path')}: release {toolkit.get('nvcc')}",
        },
    )


def _recorded(installed: Mapping[str, Any]) -> Iterator[Package]:
    """Later packages win: pip's over conda's that they overwrote, and the first on the path over the rest."""
    pip_first = sorted(installed.get("packages", ()), key=lambda row: row["kind"] != "pip")
    for row in reversed(pip_first):
        origin = row.get("origin", "wheel")
        build = "" if origin == "wheel" else row["build"]
        yield Package(name=package_name(row["name"]), version=row["version"], build=build, origin=origin)


def _as_imported(package: Package, module: Mapping[str, Any], compiled: Mapping[str, Any]) -> Package:
    if module and numbers(module["version"])[:2] != numbers(package.version)[:2]:
        package = Package(name=package.name, version=module["version"])  # not the one on record
    elif module and package.origin == "wheel" and "+" in module["version"]:
        package = replace(package, version=module["version"])
    if module:
        in_place = "-packages" not in module["path"]
        package = replace(package, location=module["path"], origin="source" if in_place else package.origin)
    if not compiled:
        return package
    code = parse_architectures(compiled.get("arch_list", ()))
    ptx = code.ptx if code.cubins else None
    return replace(package, loaded=True, cuda=compiled_cuda(compiled), architectures=code.cubins, ptx=ptx)


def judge_live(steps: Mapping[str, Step], facts: Facts, knowledge: Knowledge | None = None) -> list[Finding]:
    mismatches = judge_facts(facts, knowledge)
    causes = distinct(found for step in steps.values() for found in _judge_step(step, facts, knowledge))
    return worst_first([*causes, *not_covered_by(causes, mismatches)])


def _judge_step(step: Step, facts: Facts, knowledge: Knowledge | None) -> Iterator[Finding]:
    # A CUDA torch warns that it finds no driver, which is no fault on a machine or in a container without a GPU.
    said = [text for text in step.warnings if facts.cuda_available is not None and (facts.gpus or step.step != "gpus")]
    found = explain_error("\n".join([*said, step.error, step.crash]), facts, knowledge)
    if (step.error or step.crash) and not has_error(found):
        found.insert(0, _unexplained(step))
    for each in found:
        only_warned = not (step.error or step.crash) and step.step != "gpus"
        optional = step.step in _OPTIONAL or (step.step == "cv2" and each.code == "package-missing")
        yield replace(each, severity="warning") if (optional or only_warned) and each.severity == "error" else each


def _unexplained(step: Step) -> Finding:
    lines = [line for line in step.error.splitlines() if line.strip()]
    package = step.step.partition(".")[0] if step.step.startswith((*STACK_PACKAGES, "cv2")) else "torch"
    fix = f'See it for yourself: python -X faulthandler -c "import {package}"\nThen reinstall {package}.'
    if step.crash:
        message = (
            f"Python died ({step.crash}) while using {step.step}. A library built for another torch or processor does "
            "that."
        )
        return finding("crashed", "error", message, [step.crash, *lines[:5]], fix)
    return finding(
        "import-failed", "error", f"Using {step.step} failed, for a reason that no rule knows.", lines[-4:], fix
    )
