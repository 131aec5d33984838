"""Parses the probe's report, and converts it to the facts that the diagnosis rules take."""

import json
from typing import Any, cast

import msgspec

from torchkiln.core.platform import TARGET
from torchkiln.diagnosis.facts import Facts, Gpu, Package, Platform, package_name
from torchkiln.diagnosis.gathered import compiled_cuda
from torchkiln.knowledge.architectures import parse_architectures
from torchkiln.knowledge.frameworks import STACK_PACKAGES, TORCH_PACKAGES
from torchkiln.probe.report import Report
from torchkiln.smoke.results import Device

_ALSO_SHOWN = ("numpy", "pillow", "setuptools", "onnx", "onnxruntime")


def parse_report(content: bytes) -> Report | None:
    """None if it is not a valid report. The image under test may write anything."""
    try:
        # A diverging loss is written as NaN, and a broken program may print what is not Unicode.
        loose = json.loads(content, parse_constant=str)
        clean = json.dumps(loose, ensure_ascii=False).encode(errors="replace")
        return msgspec.json.decode(clean, type=Report)
    except (ValueError, msgspec.DecodeError, RecursionError):
        return None


def device_of(report: Report | None, kind: str) -> Device:
    if kind == "cpu":
        return Device(kind="cpu")
    gpu = report["facts"].get("gpu") if report else None
    if not gpu:
        return Device(kind="cuda")
    return Device(kind="cuda", name=gpu["name"], capability=gpu["capability"], driver=gpu["driver"])


def facts_of(report: Report) -> Facts:
    seen = report["facts"]
    gpu = seen.get("gpu")
    listed = {
        package_name(row["name"]): Package(
            name=package_name(row["name"]),
            version=row["version"],
            build=row.get("build", ""),
            origin="conda-forge" if row["kind"] == "conda" else "wheel",
        )
        for row in seen.get("packages", ())
        if row["kind"] != "deb"
    }
    for name in STACK_PACKAGES:
        if name in listed or name in seen:
            listed[name] = _with_imported(listed.get(name, Package(name=name)), report)
    return Facts(
        packages=tuple(listed.values()),
        python=seen.get("python", ""),
        platform=cast("Platform", TARGET.os),
        machine=TARGET.machine,
        toolkit=seen.get("toolkit", {}).get("nvcc") or "",
        gpus=(Gpu(name=gpu["name"], capability=gpu["capability"]),) if gpu else (),
        driver=gpu["driver"] if gpu else "",
        driver_cuda=gpu["driver_cuda"] if gpu else "",
        cuda_available=seen.get("torch", {}).get("cuda_available") if report["device"] == "cuda" else None,
        exercised=True,
    )


def versions_of(report: Report) -> dict[str, str]:
    facts = facts_of(report)
    versions = {name: package.version for name in STACK_PACKAGES + _ALSO_SHOWN if (package := facts.package(name))}
    torch = report["facts"].get("torch", {})
    others = {"python": facts.python, "cuda": torch.get("cuda"), "cudnn": torch.get("cudnn"), "nvcc": facts.toolkit}
    return {name: str(version) for name, version in (versions | others).items() if version}


def _with_imported(package: Package, report: Report) -> Package:
    """Add what importing the package and reading its binaries showed."""
    seen = cast("dict[str, Any]", report["facts"])
    imported = seen.get(package.name, {})
    compiled = imported if package.name in TORCH_PACKAGES else seen.get(f"{package.name}_extension", {})
    binary = report["binaries"].get("packages", {}).get(package.name)
    code = parse_architectures(binary["targets"] if binary else ())
    return msgspec.structs.replace(
        package,
        # conda's record is more reliable: its torchvision 0.10.1 calls itself 0.10.0a0.
        version=package.version or str(imported.get("version") or ""),
        location=str(imported.get("path") or ""),
        cuda=compiled_cuda(compiled),
        loaded=compiled_cuda(compiled) is not None,
        architectures=code.cubins,
        ptx=code.ptx if binary else None,
    )
