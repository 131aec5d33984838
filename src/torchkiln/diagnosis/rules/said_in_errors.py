"""Facts that only an error message gives: the GPU's compute capability, and the newest CUDA that the driver runs."""

import re

from msgspec.structs import replace

from torchkiln.diagnosis.facts import Facts, Gpu
from torchkiln.diagnosis.rules.log import Log
from torchkiln.diagnosis.rules.wording import shortened
from torchkiln.knowledge.architectures import capability_of
from torchkiln.knowledge.bounds import OLDEST_CAPABILITY_OF_NEW_NVCC
from torchkiln.knowledge.versions import numbers

_BEFORE_A_CAPABILITY = ("with CUDA capability", "which is of cuda capability", "which is of compute capability (CC)")
# A build asks for old architectures out of habit, and for a new one because the GPU is that new.
_BEFORE_A_BUILDS_CAPABILITY = ("Unknown CUDA arch", "Unsupported gpu architecture")
_CARD = re.compile(r"\b(?:(?i:[RG]TX ?(?:PRO )?A?\d{3,4}(?: ?Ti)?)|[ABHV][12]00)\b")


def with_what_errors_say(facts: Facts, log: Log) -> Facts:
    if not facts.driver and not facts.driver_cuda:
        for hit in log.find("is too old (found version"):
            if found := re.match(r"\s*(\d{1,2})0(\d)0\b", hit.after):
                facts = replace(facts, driver_cuda=f"{found[1]}.{found[2]}")
    return facts if facts.gpus else replace(facts, gpus=_gpus(log))


def _gpus(log: Log) -> tuple[Gpu, ...]:
    for phrase in (*_BEFORE_A_CAPABILITY, *_BEFORE_A_BUILDS_CAPABILITY):
        for hit in log.find(phrase):
            written = re.match(r"[ (]*((?:sm_|compute_)?\d+(?:\.\d)?)", hit.words_after)
            capability = capability_of(written[1]) if written else None
            is_new = numbers(capability or "") > numbers(OLDEST_CAPABILITY_OF_NEW_NVCC)
            if capability and (is_new or phrase in _BEFORE_A_CAPABILITY):
                return (Gpu(capability=capability, line=shortened(hit.line)),)
    # People name their card in a sentence. Of two, either may be the one that works.
    cards = {"".join(card.upper().split()): card for card in _CARD.findall(log.text[:20_000])}
    return tuple(Gpu(name=card, line=card) for card in cards.values()) if len(cards) == 1 else ()
