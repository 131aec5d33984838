"""Whether a combination of CUDA, torch, Python and detectron2 exists, and which near ones do."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from torchkiln.knowledge.bounds import OLDEST_PYTHON, OLDEST_TORCH
from torchkiln.knowledge.catalog import Knowledge
from torchkiln.knowledge.frameworks import DETECTRON2
from torchkiln.knowledge.versions import Source, cuda_of, distance, is_release, line_of, numbers, variant_of


class Combo(Struct, frozen=True, kw_only=True):
    cuda: str
    torch: str
    python: str
    detectron2: str | None  # None where no prebuilt one is wanted
    torchvision: str | None = None
    source: Source | None = None

    def __str__(self) -> str:
        """As an entry of a matrix."""
        cuda = self.cuda if self.cuda == "cpu" else f'"{self.cuda}"'
        # Past the official wheels, an entry that names no source may get conda-forge.
        named = self.source == "conda-forge" or (self.detectron2 and DETECTRON2.is_past_official_wheels(self.torch))
        source = f", source: {self.source}" if self.source and named else ""
        detectron2 = f'"{self.detectron2}"' if self.detectron2 else "none"
        return f'{{cuda: {cuda}, torch: "{self.torch}", python: "{self.python}", detectron2: {detectron2}{source}}}'


class Verdict(Struct, frozen=True):
    source: Source
    refusal: str | None = None  # why it does not exist
    doubt: str | None = None  # why the tables cannot confirm that it exists
    index: str | None = None  # the wheel index that detectron2 comes from


def judge(knowledge: Knowledge, combo: Combo) -> Verdict:
    """With no source named, detectron2 comes from its official wheels, else conda-forge, else a built-in index."""
    verdict = _without_indexes(knowledge, combo)
    wheels = knowledge.index_detectron2(combo.torch, combo.cuda, combo.python)
    if wheels is None or wheels.version != combo.detectron2 or combo.source == "conda-forge":
        return verdict
    if verdict.refusal:
        return judge_with_index(knowledge, combo, wheels.index)
    if verdict.doubt:
        return replace(verdict, doubt=f"{verdict.doubt}. With `source: wheels`, it comes from the index {wheels.index}")
    return verdict


def judge_with_index(knowledge: Knowledge, combo: Combo, index: str) -> Verdict:
    """For a detectron2 from this wheel index, beside the wheels of torch."""
    return replace(_without_indexes(knowledge, replace(combo, detectron2=None, source="wheels")), index=index)


def _without_indexes(knowledge: Knowledge, combo: Combo) -> Verdict:
    source = combo.source or ("conda-forge" if combo.detectron2 else "wheels")
    if numbers(combo.python) < numbers(OLDEST_PYTHON):
        return Verdict(source, f"Python {combo.python} is too old: images need {OLDEST_PYTHON} or later")
    if knowledge.is_newer_than_data(combo.torch):
        return _newer_than_the_tables(knowledge, combo, source)
    if numbers(combo.torch) < numbers(OLDEST_TORCH) or not knowledge.releases_of(combo.torch):
        return Verdict(source, _no_such_torch(knowledge, combo.torch))
    verdict = _on_conda_forge(knowledge, combo) if combo.source == "conda-forge" else _as_wheels(knowledge, combo)
    if verdict.refusal and combo.source is None:
        other = _on_conda_forge(knowledge, combo)
        verdict = replace(verdict, refusal=f"{verdict.refusal}, and {other.refusal}") if other.refusal else other
    if verdict.refusal or combo.torchvision is None:
        return verdict
    return replace(verdict, refusal=_torchvision_mismatch(knowledge, combo, combo.torchvision, verdict.source))


def nearest_working(knowledge: Knowledge, combo: Combo, count: int = 3) -> tuple[Combo, ...]:
    """Combinations on record, those with the fewest and smallest changes first. No two share both CUDA and torch."""

    def distance_to(other: Combo) -> tuple[float, ...]:
        cuda_gap, python_gap = distance(combo.cuda, other.cuda), distance(combo.python, other.python)
        torch_gap = distance(combo.torch, other.torch)
        changes = 1.2 * bool(cuda_gap) + 1.5 * bool(torch_gap) + bool(python_gap)
        other_device = (combo.cuda == "cpu") != (other.cuda == "cpu")
        size = changes + cuda_gap / 10 + torch_gap / 5 + python_gap / 20
        return other_device, size, other.source != (combo.source or "wheels")

    chosen: dict[tuple[str, str], Combo] = {}
    for other in sorted(on_record(knowledge, detectron2=combo.detectron2 is not None), key=distance_to):
        chosen.setdefault((other.cuda, other.torch), other)
        if len(chosen) == count:
            break
    return tuple(chosen.values())


def on_record(knowledge: Knowledge, *, detectron2: bool) -> Iterator[Combo]:
    """Every combination that the tables confirm, with a prebuilt detectron2 or with none."""
    if detectron2:
        for wheels in knowledge.detectron2_wheels:
            for torch in wheels.torch:
                yield from _combos([wheels.variant], torch, wheels.pythons, wheels.version, "wheels")
        for row in knowledge.index_wheels:
            release = knowledge.release(row.torch)
            variants = [variant for variant in row.variants if release and variant in release.variants]
            yield from _combos(variants, line_of(row.torch), row.pythons, row.version, "wheels")
        for build in knowledge.conda_detectron2:
            yield from _combos([build.variant], build.torch, build.pythons, build.version, "conda-forge")
    else:
        for release in knowledge.releases:
            if not release.lts and numbers(release.line) >= numbers(OLDEST_TORCH):
                yield from _combos(release.variants, release.line, release.pythons, None, "wheels")


def _combos(
    variants: Iterable[str], torch: str, pythons: tuple[str, ...], detectron2: str | None, source: Source
) -> Iterator[Combo]:
    for cuda in filter(None, map(cuda_of, variants)):
        for python in pythons:
            if numbers(python) >= numbers(OLDEST_PYTHON):
                yield Combo(cuda=cuda, torch=torch, python=python, detectron2=detectron2, source=source)


def _newer_than_the_tables(knowledge: Knowledge, combo: Combo, source: Source) -> Verdict:
    if combo.detectron2 and source == "wheels":
        return Verdict(source, f"detectron2 has no prebuilt wheel for torch {line_of(combo.torch)}")
    doubt = (
        f"torch {combo.torch} is newer than torchkiln's tables, which end at {knowledge.releases[-1].version}, "
        "so only `torchkiln lock` can tell whether this stack exists. Describe the release under `knowledge`"
    )
    return Verdict(source, doubt=doubt)


def _no_such_torch(knowledge: Knowledge, torch: str) -> str:
    if numbers(torch) < numbers(OLDEST_TORCH):
        hint = f' (did you mean "{torch}0"?)' if not is_release(torch) and knowledge.releases_of(f"{torch}0") else ""
        return f"torch {torch} is too old: torchkiln starts at {OLDEST_TORCH}{hint}"
    siblings = _listed(row.version for row in knowledge.releases_of(line_of(torch)))
    return f"torch {torch} was never released" + (f" (there are {siblings})" if siblings else "")


def _as_wheels(knowledge: Knowledge, combo: Combo) -> Verdict:
    torch, device = f"torch {combo.torch}", _device(combo.cuda)
    releases = [row for row in knowledge.releases_of(combo.torch) if not row.lts]
    if not releases:
        return Verdict("wheels", f"{torch} is an LTS release, kept apart from the PyTorch index")
    pythons = {python for row in releases for python in row.pythons}
    if combo.python not in pythons:
        return Verdict("wheels", f"{torch} has no wheels for Python {combo.python} (only {_span(pythons)})")
    release = knowledge.torch_release(combo.torch, combo.cuda, combo.python)
    if release is None:
        variants = (variant for row in releases for variant in row.variants)
        return Verdict("wheels", f"{torch} has no wheels for {device} (only {_devices(variants)})")
    if combo.detectron2:
        wheels = knowledge.official_detectron2(combo.torch, combo.cuda, combo.python)
        if wheels is None or wheels.version != combo.detectron2:
            wanted = f"{torch} on {device} with Python {combo.python}"
            return Verdict("wheels", f"detectron2 {combo.detectron2} has no prebuilt wheel for {wanted}")
    if not release.has_wheels(combo.cuda):
        return Verdict("wheels", doubt=f"wheels of {torch} for {device} are likely, but not on record")
    return Verdict("wheels")


def _on_conda_forge(knowledge: Knowledge, combo: Combo) -> Verdict:
    torch, device, variant = f"torch {line_of(combo.torch)}", _device(combo.cuda), variant_of(combo.cuda)
    line = knowledge.conda_line(combo.torch)
    if line is None:
        return Verdict("conda-forge", f"conda-forge has no {torch}")
    if variant not in (variants := line.variants + line.unverified_variants):
        return Verdict("conda-forge", f"conda-forge has no {torch} for {device} (only {_devices(variants)})")
    if combo.python not in line.pythons:
        refusal = f"conda-forge has no {torch} for Python {combo.python} (only {_span(line.pythons)})"
        return Verdict("conda-forge", refusal)
    stack, certain = f"{torch} on {device} with Python {combo.python}", variant in line.variants
    if combo.detectron2:
        builds = [row for row in knowledge.conda_detectron2 if row.version == combo.detectron2]
        if not any(numbers(row.torch) >= numbers(line.torch) for row in builds):
            return Verdict("conda-forge", f"conda-forge has no detectron2 {combo.detectron2} for {torch}")
        stack = f"detectron2 for {stack}"
        certain = any(
            (row.torch, row.variant) == (line.torch, variant) and combo.python in row.pythons for row in builds
        )
    doubt = f"conda-forge's {stack} is likely, but not on record. `torchkiln lock` will tell"
    return Verdict("conda-forge", doubt=None if certain else doubt)


def _torchvision_mismatch(knowledge: Knowledge, combo: Combo, named: str, source: Source) -> str | None:
    if source == "wheels":
        if knowledge.torch_release(combo.torch, combo.cuda, combo.python, named):
            return None
        partners = [
            row.torchvision
            for row in knowledge.releases_of(combo.torch)
            if knowledge.torch_release(row.version, combo.cuda, combo.python)
        ]
    else:
        line = knowledge.conda_line(combo.torch)
        partners = list(line.torchvision if line else ())
        if not partners or line_of(named) in partners:
            return None
    wanted = numbers(named)
    releases = [row for row in knowledge.releases if numbers(row.torchvision)[: len(wanted)] == wanted]
    torch = (releases[-1].version if is_release(named) else releases[-1].line) if releases else None
    belongs = f"belongs to torch {torch}" if torch else "belongs to no torch on record"
    return (
        f"torchvision {named} {belongs}. This torch {combo.torch} takes {_listed(partners)}, or leave torchvision out"
    )


def _device(cuda: str) -> str:
    return "the CPU" if cuda == "cpu" else f"CUDA {cuda}"


def _devices(variants: Iterable[str]) -> str:
    return _listed(filter(None, map(cuda_of, variants)))


def _listed(versions: Iterable[str]) -> str:
    return ", ".join(sorted(set(versions), key=numbers))


def _span(versions: Iterable[str]) -> str:
    ordered = sorted(versions, key=numbers)
    return " to ".join(dict.fromkeys(ordered[:1] + ordered[-1:]))
