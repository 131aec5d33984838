"""The finding for TorchScript checks that passed only once the fusers were off."""

from collections.abc import Iterable

from torchkiln.core.findings import Finding
from torchkiln.smoke.results import CheckResult


def fuser_findings(checks: Iterable[CheckResult]) -> list[Finding]:
    by_name = {check.name: check for check in checks}
    retried = [check for check in by_name.values() if check.status == "passed" and "fuser_error" in check.measurements]
    nvrtc = by_name.get("gpu-nvrtc")
    if not retried or (nvrtc and nvrtc.status == "known-limit"):  # that limit's note says the same
        return []
    return [
        Finding(
            code="fuser-failed",
            severity="warning",
            message=f"{', '.join(check.name for check in retried)} passed only with TorchScript's fusers off.",
            evidence=tuple(dict.fromkeys(check.measurements["fuser_error"] for check in retried)),
            fix=(
                "To run TorchScript models on this GPU, set PYTORCH_TENSOREXPR=0 and call "
                "torch._C._jit_override_can_fuse_on_gpu(False).\n"
                "With torch 1.12 to 2.0, also call torch._C._jit_set_nvfuser_enabled(False)."
            ),
        )
    ]
