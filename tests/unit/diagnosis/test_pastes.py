"""However a text was pasted, it means the same."""

import json
import re
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.pastes import WORDINGS, detectron2_dump, errors_of, facts_of, findings_of, nvidia_smi, torch_dump

BROKEN = [
    (detectron2_dump(cuda="10.2"), "cuda-mismatch"),
    (detectron2_dump(flags="8.0, 8.6"), "gpu-arch-unsupported"),
    (torch_dump("1.12.1+cu113", "11.3", "torchvision==0.11.3+cu113"), "torchvision-mismatch"),
]
SOUND = [detectron2_dump(), torch_dump("1.12.1+cu113", "11.3", "torchvision==0.13.1+cu113", "numpy==1.23.5")]
PREFIXES = [
    "",
    "    ",
    "> ",
    ">> ",
    "#12 4.318 ",
    "2026-03-04T05:06:07.1234567Z ",
    "[03/04 05:06:07 d2.engine.defaults]: ",
    "2026-03-04 05:06:07,089 - mmdet - INFO - ",
    "[rank3]: ",
    "trainer_1  | ",
    "E   ",
    "INFO:root:",
]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@st.composite
def pasted(draw, text):
    gap = draw(st.sampled_from([None, " ", "\t", "\xa0\xa0", "       "]))
    prefix = draw(st.sampled_from(PREFIXES))
    colour = draw(st.sampled_from(["{}", "\x1b[1;31m{}\x1b[0m", "[32m{}[0m", "{}  "]))
    lines = [prefix + colour.format(re.sub("  +", gap, line) if gap else line) for line in text.splitlines()]
    fenced = draw(st.sampled_from(["{}", "```text\n{}\n```", "It fails like this:\n```{}```\nAny ideas?"]))
    whole = fenced.format("\n".join(lines)).replace("\n", draw(st.sampled_from(["\n", "\r\n", "\r", "\n\n"])))
    return whole.encode(draw(st.sampled_from(ENCODINGS if whole.isascii() else ENCODINGS[:3])))


@given(st.data(), st.sampled_from(BROKEN))
def test_a_dump_keeps_its_verdict(data, case):
    assert errors_of(data.draw(pasted(case[0]))) == [case[1]]


@given(st.data(), st.sampled_from(SOUND))
def test_a_healthy_dump_stays_healthy(data, text):
    assert findings_of(data.draw(pasted(text))) == []


@given(st.data(), st.sampled_from(WORDINGS))
def test_an_error_keeps_its_cause(data, case):
    assert [*errors_of(data.draw(pasted(case[0]))), "none"][0] == case[1]


ONE_LINE_ERRORS = [(text, code) for text, code in WORDINGS if text.count("\n") == 1 and code != "none"]


@given(st.sampled_from(ONE_LINE_ERRORS), st.integers(40, 120), st.sampled_from(PREFIXES))
def test_an_error_may_be_wrapped_at_any_width(case, width, prefix):
    lines = textwrap.wrap(case[0], width, break_long_words=False, break_on_hyphens=False)
    assert errors_of("\n".join(prefix + line for line in lines))[:1] == [case[1]]


@given(st.sampled_from(SOUND), st.data())
def test_cutting_a_healthy_dump_anywhere_raises_no_alarm(text, data):
    start = data.draw(st.integers(0, len(text)))
    assert errors_of(text[start : data.draw(st.integers(start, len(text)))]) == []


PIECES = sorted({word for text, _ in WORDINGS + BROKEN for word in re.findall(r"\S+\s?", text)})


@given(st.binary(max_size=300) | st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_input_gives_printable_findings(content):
    for found in findings_of(content):
        assert all(len(line) <= 410 and "\x1b" not in line for line in found.evidence)
        assert found.fix


@pytest.mark.parametrize("width", range(20, 70, 7))
def test_a_terminal_may_break_a_line_within_a_word(width):
    error = "ImportError: libcudart.so.10.2: cannot open shared object file: No such file or directory"
    (found,) = findings_of("\n".join(error[start : start + width] for start in range(0, len(error), width)))
    assert "needs libcudart.so.10.2" in found.message


@pytest.mark.parametrize(("text", "code"), BROKEN)
@pytest.mark.parametrize(
    "change",
    [
        lambda text: " ".join(text.split()),
        lambda text: json.dumps({"output": text}),
        lambda text: "".join(f"node7 job[{81 + n}]~ {line}\n" for n, line in enumerate(text.splitlines())),
        lambda text: "".join(f"| {re.sub('  +', ' | ', line)} |\n" for line in text.splitlines()),
    ],
    ids=["one line", "json", "unknown logger", "markdown table"],
)
def test_other_ways_of_mangling_a_dump(text, code, change):
    assert errors_of(change(text)) == [code]


def test_windows_code_pages():
    no_such_procedure = "ImportError: DLL load failed while importing _C: 找不到指定的程序。"
    assert errors_of(no_such_procedure.encode("gbk")) == errors_of(no_such_procedure.encode()) == ["abi-mismatch"]
    assert errors_of("ImportError: DLL load failed while importing _C: 找不到指定的模块。".encode("gbk")) == [
        "missing-cuda-library"
    ]
    assert errors_of("module \u2018numpy\u2019 has no attribute \u2018int\u2019".encode("cp1252")) == [
        "numpy-incompatible"
    ]


def test_what_is_read_from_detectron2s_dump():
    facts = facts_of(detectron2_dump(flags="7.5, 1.2.0"))
    detectron2 = facts.package("detectron2")
    assert (facts.platform, facts.python, facts.driver, facts.cuda_available) == ("linux", "3.9.18", "515.65.01", True)
    assert (detectron2.version, detectron2.cuda, detectron2.architectures) == ("0.6", "11.3", ("7.5", "12.0"))
    assert detectron2.show("cuda") == "CUDA compiler           CUDA 11.3"
    assert [(gpu.name, gpu.capability) for gpu in facts.gpus] == [("Tesla T4", "7.5")]


def test_nvidia_smi_gives_the_drivers_ceiling_and_no_toolkit():
    facts = facts_of(nvidia_smi("Tesla K80", "460.32.03", "11.2"))
    assert (facts.driver, facts.driver_cuda, facts.toolkit) == ("460.32.03", "11.2", "")
    assert [gpu.name for gpu in facts.gpus] == ["Tesla K80"]


@pytest.mark.parametrize(
    ("text", "origin"),
    [
        ("torch    1.10.0", ""),
        ("Name: torch\nVersion: 1.10.0\nSummary: Tensors", ""),
        ("torch==1.10.0  # for detectron2", "pypi"),
        ("-f https://download.pytorch.org/whl/torch_stable.html\ntorch==1.10.0", ""),
        ("torch  1.10.0  pypi_0  pypi", "pypi"),
        ("pytorch  1.10.0  py3.9_cuda11.3_cudnn8.2.0_0  pytorch", "conda"),
        ("dependencies:\n  - pytorch=1.10.0=cuda112py39h3ad47f5_1", "conda-forge"),
        ("Successfully installed numpy-1.21.4 torch-1.10.0", ""),
        ("Downloading torch-1.10.0-cp39-cp39-manylinux1_x86_64.whl (881.9 MB)", "pypi"),
    ],
)
def test_each_kind_of_package_list(text, origin):
    torch = facts_of(text).package("torch")
    assert (torch.version, torch.origin) == ("1.10.0", origin)


def test_a_password_in_an_address_is_not_repeated():
    (found,) = findings_of("ERROR: HTTP error 403 while getting https://me:s3cret@mirror.test/detectron2-0.6.whl")
    assert found.evidence == ("ERROR: HTTP error 403 while getting https://***@mirror.test/detectron2-0.6.whl",)


def test_an_error_at_the_end_of_a_long_log_is_found():
    log = "[03/04 05:06:07 d2.utils.events]: eta: 1:02:03  iter: 19  total_loss: 1.9\n" * 20_000
    assert errors_of(detectron2_dump() + log + "RuntimeError: CUDA out of memory.") == ["out-of-memory"]


ERROR = "AttributeError: module \u2018numpy\u2019 has no attribute \u2018int\u2019\r\n"


@pytest.mark.parametrize(
    "content",
    [
        b"\0" * 4097 + ERROR.encode(),
        b"\x98 cut in the middle of a character\n" + ERROR.encode(),
        b"PowerShell appended UTF-16\r\n" + "AttributeError: module 'numpy' has no attribute 'int'".encode("utf-16"),
    ],
    ids=["truncated-log", "stray-byte", "appended"],
)
def test_a_log_with_damaged_bytes(content):
    assert errors_of(content) == ["numpy-incompatible"]


def test_an_error_in_the_middle_of_a_long_log_is_found():
    log = "".join(f"iter: {number}  total_loss: 1.9  data_time: 0.01\n" for number in range(15_000))
    assert errors_of(f"{log}RuntimeError: CUDA out of memory.\n{log}") == ["out-of-memory"]


@pytest.mark.parametrize("as_printed", [lambda rows: list(rows.items()), lambda rows: rows], ids=["3.11", "3.12"])
def test_openmmlabs_dump_as_an_ordered_dict(as_printed):
    rows = {
        "sys.platform": "linux",
        "Python": "3.10.13 (main) [GCC 11.2.0]",
        "CUDA available": True,
        "GPU 0,1": "NVIDIA GeForce RTX 4090",
        "NVCC": "Cuda compilation tools, release 11.5, V11.5.119",
        "PyTorch": "2.0.1+cu117",
        "MMCV": "2.1.0",
    }
    facts = facts_of(f"OrderedDict({as_printed(rows)})")
    assert (facts.python, facts.toolkit, facts.gpus[0].name) == ("3.10.13", "11.5", "NVIDIA GeForce RTX 4090")
    assert (facts.package("torch").version, facts.package("mmcv").version) == ("2.0.1+cu117", "2.1.0")
