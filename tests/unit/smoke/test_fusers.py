from support.reports import T4, manifest, report, result

from torchkiln.engines.protocol import RunResult
from torchkiln.smoke.judge import judge
from torchkiln.smoke.options import SmokeOptions

ERROR = "default_program(23): error: identifier is undefined"
RETRIED = result("torchscript-trace") | {"measurements": {"fuser": False, "fuser_error": ERROR}}


def judged(expected, *results):
    seen = report(expected, T4, [RETRIED, *results])
    return judge(expected, "cuda", seen, RunResult(exit_code=0, output=""), SmokeOptions())


def test_a_pass_with_the_fusers_off_is_a_pass_with_a_warning():
    judgement = judged(manifest())
    (finding,) = judgement.findings
    assert (judgement.verdict, finding.code, finding.evidence) == ("passed", "fuser-failed", (ERROR,))


def test_a_known_limit_of_nvrtc_is_not_told_twice():
    limited = manifest(limits=[{"check": "gpu-nvrtc", "reason": "Too old."}])
    assert [finding.code for finding in judged(limited, result("gpu-nvrtc", "failed")).findings] == ["known-limit"]
