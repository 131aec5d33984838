"""The smoke test: runs the probe in an image and judges its report. It stores nothing."""

import difflib
import json
import time
from dataclasses import dataclass

from torchkiln.building.inputs import Inputs
from torchkiln.core.errors import BadInput
from torchkiln.core.host import Host
from torchkiln.engines.protocol import Engine
from torchkiln.probe.plan import plan_checks
from torchkiln.smoke.container import run_probe
from torchkiln.smoke.judge import Judgement, judge
from torchkiln.smoke.options import Placement, SmokeOptions
from torchkiln.smoke.probe_io import ProbeRun


@dataclass(frozen=True)
class SmokeRun:
    probe: ProbeRun
    judgement: Judgement
    seconds: float

    @property
    def log(self) -> str:
        checks = self.probe.report["checks"] if self.probe.report else []
        tracebacks = [f"\n--- {check['name']}\n{check['traceback']}" for check in checks if check["traceback"]]
        return "".join([self.probe.result.output, *tracebacks])


def run_smoke_test(
    host: Host,
    engine: Engine,
    image: str,
    inputs: Inputs,
    placement: Placement,
    options: SmokeOptions,
    *,
    own_build: bool,
) -> SmokeRun:
    """A failed check raises nothing: it shows in the judgement."""
    started, expected = time.monotonic(), json.loads(inputs.manifest)
    with host.report.step(f"Testing {expected['id']} on {'the GPU' if placement.gpus else 'the CPU'}"):
        probe = run_probe(host, engine, image, inputs, placement, options, own_build=own_build)
    judgement = judge(expected, placement.kind, probe.report, probe.result, options)
    return SmokeRun(probe, judgement, round(time.monotonic() - started, 1))


def require_runnable(inputs: Inputs, placement: Placement, options: SmokeOptions) -> None:
    expected = json.loads(inputs.manifest)
    if options.weights and not expected["detectron2"]:
        raise BadInput(f"{expected['id']} has no detectron2 to run the model zoo's weights. Leave out --weights.")
    plan = dict(plan_checks(expected, placement.kind, options.weights is not None))
    for name in options.only:
        if name not in plan:
            near = difflib.get_close_matches(name, plan, 1)
            hint = f"Did you mean {near[0]}?" if near else f"Its checks are {', '.join(plan)}."
            raise BadInput(f"--only: {expected['id']} has no check {name!r}. {hint}")
        if plan[name]:
            raise BadInput(f"--only: {name} cannot run here ({plan[name]}). Name another check.")
