"""Chooses the stack that is nearest to what the files say. Pure."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from typing import Any, NamedTuple

from msgspec.structs import replace
from packaging.specifiers import SpecifierSet

from torchkiln.adopting.clues import ANY_CUDA
from torchkiln.adopting.specifiers import exact_version, in_line, overlap
from torchkiln.adopting.statements import AXES, Axis, Hint, Note, Strength, holds_for
from torchkiln.adopting.tables import tables
from torchkiln.knowledge.bounds import OLDEST_PYTHON, OLDEST_TORCH
from torchkiln.knowledge.catalog import Knowledge
from torchkiln.knowledge.frameworks import DETECTRON2
from torchkiln.knowledge.rows import TorchRelease
from torchkiln.knowledge.stacks import Combo, Verdict, judge, on_record
from torchkiln.knowledge.toolchain import FIRST_CUDA_WITH_NVCC, nvcc_line
from torchkiln.knowledge.versions import Source, cuda_of, distance, is_release, line_of, numbers

# A project is taken to have used a torch that was at most this old at its last commit.
TORCH_IN_USE_FOR = timedelta(days=540)
OTHER_DEVICE = 1000
AXIS_NAMES: dict[Axis, str] = {"torch": "torch", "cuda": "CUDA", "python": "Python"}


class Stack(NamedTuple):
    cuda: str
    torch: str  # a release
    python: str
    source: Source

    @property
    def can_compile(self) -> bool:
        return self.cuda == "cpu" or nvcc_line(self.cuda) is not None


@dataclass(frozen=True, kw_only=True)
class Needs:
    detectron2: bool = False
    prebuilt_will_do: bool = False
    names_release: bool = False
    compiles: bool = False
    day: str | None = None  # of the project's last commit
    proven: Sequence[Sequence[Stack]] = ()  # torch as a line; those with the best evidence first


@dataclass(frozen=True)
class ChosenStack:
    stack: Stack
    torch: str  # as the entry states it
    prebuilt: Verdict | None  # where detectron2 comes from, if it need not be compiled
    reasons: dict[Axis, tuple[str, Hint | None]]
    notes: list[Note]
    for_other_python: frozenset[str]  # files whose Python gave way to another file's, or to a flag


def choose_stack(knowledge: Knowledge, hints: Sequence[Hint], needs: Needs) -> ChosenStack:
    """Each hint in turn, strongest first, keeps the stacks that are nearest to it. `hints` are in the files' order."""

    @cache
    def prebuilt(stack: Stack) -> Verdict | None:
        combo = Combo(**stack._asdict(), detectron2=DETECTRON2.default_version)
        verdict = judge(knowledge, combo)
        is_missing = verdict.refusal or (verdict.doubt and stack.source == "conda-forge")
        return verdict if needs.prebuilt_will_do and not is_missing else None

    everything = list(_stacks(knowledge, hints))
    queue = sorted(
        dict.fromkeys(hints), key=lambda hint: (-hint.strength, AXES.index(hint.axis), hint.versions == "cpu")
    )
    # The device is settled first, so that no Python or torch can make a CPU image of a GPU project.
    on_cpu = next((hint.versions == "cpu" for hint in queue if hint.axis == "cuda" and _is_for_linux(hint)), False)
    stacks = [
        stack
        for stack in everything
        if (stack.cuda == "cpu") == on_cpu
        and (stack.can_compile or not (needs.compiles or (needs.detectron2 and not prebuilt(stack))))
    ]
    applied: list[Hint] = []
    outvoted: set[str] = set()
    postponed: list[Hint] = []
    for hint in queue:
        if _file_of(hint) in outvoted:
            postponed.append(hint)
            continue
        stacks = _nearest(stacks, hint)
        rival = _rival(hint, applied, stacks[0]) if _gap(hint, stacks[0]) else None
        if rival and hint.axis != "cuda" and hint.strength == Strength.PINNED and _file_of(rival) != _file_of(hint):
            outvoted.add(_file_of(hint))
        applied.append(hint)
    for hint in postponed:
        stacks = _nearest(stacks, hint)
    applied += postponed
    open_values = {axis: {_line(axis, stack) for stack in stacks} for axis in AXES}
    for preference in _preferences(knowledge, needs, prebuilt, torch_is_open=len(open_values["torch"]) > 1):
        stacks = _least(stacks, preference)
    stack = stacks[0]
    applied = [hint for hint in applied if holds_for(hint.marker, stack.python)]
    missed = {(_file_of(hint), hint.axis, hint.versions): hint for hint in reversed(applied) if _gap(hint, stack)}
    notes = [_difference(hint, applied, stack, everything, needs) for hint in missed.values()]
    return ChosenStack(
        stack,
        _torch_as_written(knowledge, stack, applied),
        prebuilt(stack),
        {axis: _reason(axis, applied, stack, len(open_values[axis]) > 1, needs) for axis in AXES},
        notes,
        frozenset(
            _file_of(hint)
            for hint in applied
            if hint.axis == "python" and _file_of(hint) in outvoted and _gap(hint, stack)
        ),
    )


def _stacks(knowledge: Knowledge, hints: Sequence[Hint]) -> Iterator[Stack]:
    """Those on record. One that is only likely, or a GPU stack of conda-forge's, is no stand-in for a named CUDA."""
    named = {line_of(hint.versions) for hint in hints if hint.axis == "cuda" and hint.versions.startswith("==")}
    for release in (*knowledge.releases, *_newer_releases(knowledge, hints)):
        if release.lts or numbers(release.line) < numbers(OLDEST_TORCH):
            continue
        likely = named & set(map(cuda_of, release.unverified_variants))
        offers: list[tuple[Source, set[str | None], tuple[str, ...]]] = [
            ("wheels", {*map(cuda_of, release.variants), release.pypi_cuda, *likely}, release.pythons)
        ]
        if (conda := knowledge.conda_line(release.line)) and conda.torchvision:
            cudas = {cuda for cuda in map(cuda_of, conda.variants) if not named or cuda in (*named, "cpu")}
            offers.append(("conda-forge", cudas, conda.pythons))
        for source, cudas, pythons in offers:
            for cuda in sorted(filter(None, cudas)):
                usable = (python for python in pythons if numbers(python) >= numbers(OLDEST_PYTHON))
                yield from (Stack(cuda, release.version, python, source) for python in usable)


def _newer_releases(knowledge: Knowledge, hints: Sequence[Hint]) -> Iterator[TorchRelease]:
    """A torch that the files pin and the tables lack is taken to be like the last one that they have."""
    newest = knowledge.releases[-1]
    for hint in hints:
        if hint.axis == "torch" and (pin := re.fullmatch(r"==(\d\.\d\d?)(\.\d\d?)?(\.\*)?", hint.versions)):
            version = pin[1] + (pin[2] or ".0")
            if knowledge.is_newer_than_data(version) and distance(version, newest.version) < 6:
                yield replace(next(iter(knowledge.releases_of(pin[1])), newest), version=version)


def _file_of(hint: Hint) -> str:
    return hint.place.file if hint.place else ""


def _line(axis: Axis, stack: Stack) -> str:
    return line_of(stack.torch) if axis == "torch" else getattr(stack, axis)


def _gap(hint: Hint, stack: Stack) -> float:
    """How far a stack is from meeting a hint. 0 if it does, or if the hint is for another Python."""
    if hint.marker is not None and not _holds(hint, stack.python):
        return 0
    return _gap_between(hint.versions, getattr(stack, hint.axis))


def _is_for_linux(hint: Hint) -> bool:
    return any(_holds(hint, f"3.{minor}") for minor in range(8, 20))


@cache
def _holds(hint: Hint, python: str) -> bool:
    return holds_for(hint.marker, python)


@cache
def _gap_between(versions: str, value: str) -> float:
    if "cpu" in (versions, value):
        return 0 if versions == value else OTHER_DEVICE
    if overlap(versions, f"=={value}" if is_release(value) else in_line(value)):
        return 0
    return 0.5 + min(distance(bound.version, value) for bound in SpecifierSet(versions))


def _least(stacks: list[Stack], key: Callable[[Stack], Any]) -> list[Stack]:
    keys = list(map(key, stacks))
    best = min(keys)
    return [stack for stack, each in zip(stacks, keys, strict=True) if each == best]


def _nearest(stacks: list[Stack], hint: Hint) -> list[Stack]:
    return _least(stacks, lambda stack: _gap(hint, stack))


def _rival(hint: Hint, applied: Sequence[Hint], stack: Stack) -> Hint | None:
    """An earlier hint on the same axis that contradicts this one."""
    for other in applied:
        if other is hint:
            break
        if other.axis == hint.axis and holds_for(other.marker, stack.python) and not _gap(other, stack):
            pair = (other.versions, hint.versions)
            if pair[0] != pair[1] and ("cpu" in pair or not overlap(*pair)):
                return other
    return None


def _preferences(
    knowledge: Knowledge, needs: Needs, prebuilt: Callable[[Stack], Verdict | None], *, torch_is_open: bool
) -> Iterator[Callable[[Stack], Any]]:
    """What decides where the files do not, in order. The least value is preferred."""
    released = tables().torch_released
    compiled_for = {(combo.cuda, combo.torch, combo.source) for combo in on_record(knowledge, detectron2=True)}

    def age(stack: Stack) -> int:
        """In days outside the span in which this torch was in use."""
        if not needs.day:
            return 0
        days = (date.fromisoformat(needs.day) - date.fromisoformat(released.get(line_of(stack.torch), needs.day))).days
        return -10 * days if days < 0 else max(days - TORCH_IN_USE_FOR.days, 0)

    def evidence(stack: Stack, *, with_python: bool) -> int:
        for rank, proven in enumerate(needs.proven):
            for other in proven:
                same = (other.cuda, other.torch, other.source) == (stack.cuda, line_of(stack.torch), stack.source)
                if same and (other.python == stack.python or not with_python):
                    return rank
        return len(needs.proven)

    def is_on_pypi(stack: Stack) -> bool:
        return getattr(knowledge.release(stack.torch), "pypi_cuda", None) == stack.cuda

    def python_rank(stack: Stack) -> tuple[int, int]:
        """Other packages get wheels for a torch's newest Python late, so the one before it is the safest."""
        release = knowledge.release(stack.torch) or knowledge.releases[-1]
        steps = numbers(stack.python)[1] - numbers(release.pythons[-2])[1]
        return abs(steps), steps

    yield lambda stack: not stack.can_compile  # CUDA 10 also runs on no GPU since 2020
    yield age
    # Every CPU image that has passed is conda-forge's. Only a release that the files name counts for more.
    yield lambda stack: needs.names_release and not prebuilt(stack)
    yield lambda stack: stack.cuda == "cpu" and stack.source == "wheels"
    yield lambda stack: not prebuilt(stack)
    yield lambda stack: stack.source != "wheels"
    yield lambda stack: not (torch_is_open or is_on_pypi(stack))
    yield lambda stack: needs.detectron2 and (stack.cuda, line_of(stack.torch), stack.source) not in compiled_for
    yield lambda stack: evidence(stack, with_python=False)
    yield lambda stack: [-number for number in numbers(stack.torch)[:2]]
    yield lambda stack: (not is_on_pypi(stack), [-number for number in numbers(stack.cuda)])
    yield lambda stack: (evidence(stack, with_python=True), python_rank(stack))
    yield lambda stack: [-number for number in numbers(stack.torch)]


def _torch_as_written(knowledge: Knowledge, stack: Stack, hints: Sequence[Hint]) -> str:
    """A line, unless the files need one release of it. conda-forge does not have every release."""
    line = line_of(stack.torch)
    is_pinned = any(hint.axis == "torch" and exact_version(hint.versions) and not _gap(hint, stack) for hint in hints)
    default = knowledge.torch_release(line, stack.cuda, stack.python)
    needs_release = is_pinned or default is None or default.version != stack.torch
    return stack.torch if needs_release and stack.source == "wheels" else line


def _reason(axis: Axis, hints: Sequence[Hint], stack: Stack, is_open: bool, needs: Needs) -> tuple[str, Hint | None]:
    own = [hint for hint in hints if hint.axis == axis]
    named = [hint for hint in own if hint.versions[0] in "=c"]
    if named and not (is_open and any(hint.marker for hint in named)):
        hint = min(
            named, key=lambda hint: (_gap(hint, stack) > 0, axis == "torch" and not exact_version(hint.versions))
        )
        return (f"the nearest that works to {hint.said}" if _gap(hint, stack) else hint.said), hint
    met = next((hint for hint in own if not _gap(hint, stack)), None)
    fitting = f"{met.said} and the rest" if met else "the rest"
    if not is_open:
        return f"the only one that fits {fitting}", met
    era = f", and was in use on {needs.day}" if needs.day and axis == "torch" else ""
    return f"left open; the best-proven that fits {fitting}{era}", met


def _difference(hint: Hint, hints: Sequence[Hint], stack: Stack, everything: list[Stack], needs: Needs) -> Note:
    name, value = AXIS_NAMES[hint.axis], getattr(stack, hint.axis)
    exact = [other for other in everything if not _gap_between(hint.versions, getattr(other, hint.axis))]
    if rival := _rival(hint, hints, stack):
        why = f"{rival.said}{f' ({rival.place})' if rival.place else ''} comes first"
    elif not exact:
        oldest = {"python": OLDEST_PYTHON, "torch": OLDEST_TORCH}.get(hint.axis)
        too_old = oldest and not overlap(hint.versions, f">={oldest}")
        why = f"images need {name} {oldest} or later" if too_old else f"no stack on record has that {name}"
    elif not any(other.can_compile for other in exact) and (needs.compiles or needs.detectron2):
        why = f"source builds need CUDA {FIRST_CUDA_WITH_NVCC} or later"
    else:
        others = " and ".join(f"{AXIS_NAMES[axis]} {getattr(stack, axis)}" for axis in AXES if axis != hint.axis)
        why = f"no stack on record has it with {others}"
    outcome = "is for the CPU" if value == "cpu" else f"has {name} {value}"
    asked = hint.versions.removeprefix("==").removesuffix(".*")
    subject = hint.said if asked in hint.said or asked == ANY_CUDA else f"{name} {asked}, from {hint.said}"
    return Note("changed", subject, f"The entry {outcome}, because {why}.", hint.place)
