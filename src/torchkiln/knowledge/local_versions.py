"""What the local part of a wheel's version, as in 0.6+cu.12.8.torch.2.10, says about the torch that it needs."""

import re
from typing import NamedTuple

from torchkiln.knowledge.versions import cuda_of, is_release, line_of, numbers

# Eight digits are a date.
_COMMIT = re.compile(r"(?![0-9]{8}(?![0-9a-f]))g?([0-9a-f]{7,40}?)(?=$|[.]|d[0-9]{8}(?:pt|$)|pt|torch|cu|cpu|rocm)")
_TORCH = re.compile(r"(?:torch|pt)\.?(?:([0-9]{1,2}(?:\.[0-9]{1,3}){1,2})|([0-9])([0-9]{1,2}))")
_CUDA = re.compile(r"cu(?:da)?\.?([0-9]{1,2}\.[0-9]|[0-9]{2,3})|cpu|rocm|xpu")
_ABI = re.compile(r"cxx11\.?abi\.?(true|false)")


class BuiltFor(NamedTuple):
    """None stands for what the version does not say."""

    torch: str | None = None  # a line or a release
    cuda: str | None = None  # "cpu", a line, a major version alone, or another kind of GPU, such as "rocm"
    cxx11_abi: bool | None = None
    commit: str | None = None

    def fit(self, stack: "BuiltFor") -> tuple[bool, ...] | None:
        """None if such a wheel cannot work with this torch release. Otherwise, a closer fit is greater."""
        if self.torch and line_of(self.torch) != line_of(stack.torch or ""):
            return None
        if self.cuda not in (None, stack.cuda, (stack.cuda or "").partition(".")[0]):
            return None
        if {self.cxx11_abi, stack.cxx11_abi} == {True, False}:
            return None
        same_release = not is_release(self.torch or "") or numbers(self.torch or "") == numbers(stack.torch or "")
        return bool(self.torch), same_release, self.cuda == stack.cuda, bool(self.cuda)


def built_for(version: str) -> BuiltFor:
    local = re.sub(r"[-_]", ".", version.partition("+")[2].lower())
    commit = _COMMIT.match(local)
    rest = local[commit.end() :] if commit else local
    torch, cuda, abi = _TORCH.search(rest), _CUDA.search(rest), _ABI.search(rest)
    return BuiltFor(
        torch=(torch[1] or f"{torch[2]}.{torch[3]}") if torch else None,
        cuda=_cuda(cuda[1] or cuda[0]) if cuda else None,
        cxx11_abi=abi[1] == "true" if abi else None,
        commit=commit[1] if commit else None,
    )


def _cuda(word: str) -> str:
    # "128" is 12.8 and "92" is 9.2, but "12" is any CUDA 12.
    return (cuda_of(f"cu{word}") or word) if word.isdecimal() and int(word) > 20 else word
