"""Text as people paste it to doctor."""

import re
from pathlib import Path

from torchkiln.diagnosis.paste.reader import read_paste
from torchkiln.diagnosis.paste.verdict import judge_paste

_WORDINGS = Path(__file__).parents[1] / "unit" / "diagnosis" / "wordings.txt"
# Each is a text and the code of its likeliest cause, or "none" where nothing is an error.
WORDINGS = [
    (text, code)
    for code, text in re.findall(r"=== (\S+)\n(.*?)(?=^=== |\Z)", _WORDINGS.read_text("utf-8"), re.S | re.M)
]


def findings_of(text):
    return judge_paste(read_paste(text if isinstance(text, bytes) else text.encode()))[0]


def errors_of(text):
    return [found.code for found in findings_of(text) if found.severity == "error"]


def facts_of(text):
    (facts,) = read_paste(text.encode()).environments
    return facts


def detectron2_dump(
    *, cuda="11.3", flags="7.5", torch="1.10.2+cu113", vision="0.11.3+cu113", gpu="Tesla T4 (arch=7.5)", pillow="9.0.0"
):
    site = "/srv/env/lib/python3.9/site-packages"
    rows = {
        "sys.platform": "linux",
        "Python": "3.9.18 (main, Sep 11 2023, 13:41:44) [GCC 11.2.0]",
        "numpy": "1.23.5",
        "detectron2": f"0.6 @{site}/detectron2",
        "Compiler": "GCC 9.4",
        "CUDA compiler": f"CUDA {cuda}" if cuda else "not available",
        "detectron2 arch flags": flags,
        "DETECTRON2_ENV_MODULE": "<not set>",
        "PyTorch": f"{torch} @{site}/torch",
        "PyTorch debug build": "False",
        "GPU available": "Yes",
        "GPU 0": gpu,
        "Driver version": "515.65.01",
        "CUDA_HOME": "None - invalid!",
        "Pillow": pillow,
        "torchvision": f"{vision} @{site}/torchvision",
    }
    rule = f"{'-' * 22}  {'-' * 60}\n"
    return rule + "".join(f"{label:24}{value}\n" for label, value in rows.items()) + rule


def torch_dump(torch="1.10.1+cu113", cuda="11.3", *packages):
    return (
        f"PyTorch version: {torch}\nIs debug build: False\nCUDA used to build PyTorch: {cuda}\n"
        "ROCM used to build PyTorch: N/A\n\nOS: Ubuntu 20.04.6 LTS (x86_64)\n"
        "GCC version: (Ubuntu 9.4.0-1ubuntu1~20.04.2) 9.4.0\nPython version: 3.8.10 (64-bit runtime)\n"
        f"Is CUDA available: True\nCUDA runtime version: {cuda}.109\n"
        "GPU models and configuration: GPU 0: NVIDIA A10\nNvidia driver version: 535.104.05\n\n"
        "Versions of relevant libraries:\n" + "".join(f"[pip3] {package}\n" for package in packages)
    )


def nvidia_smi(gpu, driver, cuda):
    return (
        f"+{'-' * 77}+\n| NVIDIA-SMI {driver}    Driver Version: {driver}    CUDA Version: {cuda}     |\n"
        "| GPU  Name        Persistence-M| Bus-Id        Disp.A | Volatile Uncorr. ECC |\n"
        f"|   0  {gpu:20}Off  | 00000000:00:04.0 Off |                    0 |\n"
        "| N/A   41C    P8    27W / 149W |      0MiB / 11441MiB |      0%      Default |\n"
    )
