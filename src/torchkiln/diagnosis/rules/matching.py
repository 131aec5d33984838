"""Decides whether a row of symptoms fits one place in a log, and writes its finding."""

import re
from collections.abc import Callable, Iterable, Iterator

from torchkiln.core.findings import Finding
from torchkiln.diagnosis.facts import package_name
from torchkiln.diagnosis.fixes import extensions
from torchkiln.diagnosis.rules import gpu_mismatches, pairing_mismatches, toolchain_mismatches
from torchkiln.diagnosis.rules.fields import fill
from torchkiln.diagnosis.rules.log import Hit, Log
from torchkiln.diagnosis.rules.missing_names import look_up
from torchkiln.diagnosis.rules.scene import Scene, package_at_fault
from torchkiln.diagnosis.rules.stack import Stack
from torchkiln.diagnosis.rules.symptoms import Symptom
from torchkiln.diagnosis.rules.wording import finding
from torchkiln.knowledge.architectures import capability_of

# The rules about versions that a row may name under `confirm` and `suspect`.
CONFIRMERS: dict[str, Callable[[Stack], Iterable[Finding]]] = {
    rule.__name__: rule
    for kind in (pairing_mismatches, gpu_mismatches, toolchain_mismatches)
    for rule in kind.MISMATCH_RULES
}


def places(row: Symptom, log: Log) -> Iterator[Hit]:
    for phrase in row.phrases:
        for hit in log.find(phrase.text):
            if not (phrase.starts_a_word and hit.continues_a_word) and not (phrase.ends_a_word and hit.word_goes_on):
                yield hit


def explain(row: Symptom, hit: Hit, stack: Stack) -> Finding | None:
    scene = _scene(row, hit, stack)
    if scene is None:
        return None
    if row.look_up:
        return look_up(scene, guessing=row.rank == "guess")
    if mismatch := next(_confirmations(row, scene), None):
        return finding(mismatch.code, row.severity, mismatch.message, (hit.line, *mismatch.evidence), mismatch.fix)
    if not row.cause:
        return None
    message, fix = " ".join(fill(row.cause, scene)), "\n".join(fill(row.fix, scene))
    return finding(row.code, row.severity, message, _evidence(scene, row.code, message, fix), fix) if fix else None


def _scene(row: Symptom, hit: Hit, stack: Stack) -> Scene | None:
    """None unless all the row's conditions hold."""
    if (row.mentions and not hit.log.mentions(*row.mentions)) or hit.log.mentions(*row.lacks):
        return None
    values: dict[str, str] = {}
    for pattern, anchored, text in (
        (row.before, f"(?:{row.before})\\s*$", hit.words_before),
        (row.after, f"^\\s*(?:{row.after})", hit.words_after),
        (row.frame, row.frame, hit.plain_frame if row.frame else ""),
    ):
        if pattern:
            if (found := re.search(anchored, text, re.IGNORECASE | re.ASCII)) is None:
                return None
            values |= found.groupdict("")
    if (row.unless and re.search(row.unless, hit.line)) or not re.search(row.line, hit.line):
        return None
    if "capability" in values:
        values["capability"] = capability_of(values["capability"]) or ""
    if "library" in values:  # a terminal may have wrapped the line within it
        values["library"] = values["library"].replace(" ", "")
    named = row.package or values.pop("package", "")
    package = (known.name if (known := extensions.find(named)) else named.lower()) or package_at_fault(hit, stack)
    scene = Scene(hit, stack, package, values)
    is_about = not row.of or re.fullmatch(row.of, package)
    return scene if is_about and all(map(scene.holds, row.when)) else None


def _confirmations(row: Symptom, scene: Scene) -> Iterator[Finding]:
    """The mismatches that would cause this error. One of another extension than that at fault would not."""
    others = {each.name for each in scene.stack.extensions} - {package_name(scene.package)}
    for name in (*row.confirm, *row.suspect):
        for mismatch in CONFIRMERS[name](scene.stack):
            is_anothers = scene.package not in ("", "torch") and mismatch.message.split()[0] in others
            if not is_anothers and (mismatch.severity == "error" or name in row.suspect):
                yield mismatch


def _evidence(scene: Scene, code: str, message: str, fix: str) -> Iterator[str]:
    """The error, where it was raised, and the lines about whatever the finding speaks of."""
    stack, facts = scene.stack, scene.stack.facts
    yield scene.hit.line
    yield "" if scene.hit.is_warning else scene.hit.frame
    spoken = set(re.findall(r"[\w-]+", message.lower())) | set(re.findall(r'"([\w-]+)[<>=!]', fix))
    for package in map(stack.package, dict.fromkeys(each.name for each in facts.packages if each.name in spoken)):
        yield package.show() if package.version else ""
        yield package.show("cuda") if "cuda" in code and package.cuda else ""
        yield package.show("built_for_torch") if package.built_for_torch else ""
    yield facts.show("driver") if "driver" in spoken and facts.driver else ""
    yield facts.show("toolkit") if "nvcc" in spoken and facts.toolkit else ""
    yield from (gpu.show() for gpu in stack.gpus[:1] if "gpu" in spoken)
