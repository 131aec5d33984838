"""Processes that ran out of memory, of shared memory or of GPU memory."""

import re

from torchkiln.core.findings import Finding
from torchkiln.diagnosis.rules.log import Hit
from torchkiln.diagnosis.rules.stack import Stack
from torchkiln.diagnosis.rules.symptoms import Rank, Symptoms, cause

SYMPTOMS = Symptoms()

_MORE_MEMORY = "Give it more memory: docker run --memory 16g, or the memory setting of Docker Desktop or WSL."
_DETECTIONS = 100  # torchvision's box_detections_per_img


@SYMPTOMS.on(
    "out of shared memory",
    "insufficient shared memory",
    "killed by signal: Bus error",
    "Unexpected bus error encountered in worker",
    "unable to write to file </torch_",
    "unable to allocate shared memory",
    "Error while creating shared memory segment",
    "unable to open shared memory object",
    "Couldn't open shared file mapping",
    "Bus error (core dumped)",
    "failed to extend /dev/shm",
    "/dev/shm: No space left",
    "unable to resize file </torch_",
)
def shared_memory(hit: Hit, stack: Stack) -> Finding | None:
    if hit.next("^.{0,120}Toomanyopenfiles"):
        return None
    message = (
        "Shared memory ran out. DataLoader's workers pass their batches through /dev/shm, and Docker gives a "
        "container only 64 MB of it."
    )
    fix = "docker run --shm-size=8g IMAGE  # or --ipc=host\nOr load in the main process: cfg.DATALOADER.NUM_WORKERS = 0"
    return cause("shm-too-small", message, hit, fix)


@SYMPTOMS.on(
    "CUDA out of memory",
    "CUDA error: out of memory",
    "CUDA_ERROR_OUT_OF_MEMORY",
    "CUBLAS_STATUS_ALLOC_FAILED",
    "CUDNN_STATUS_ALLOC_FAILED",
    "cuda runtime error (2) : out of memory",
    "MPS backend out of memory",
    "HIP out of memory",
)
def gpu_memory(hit: Hit, stack: Stack) -> Finding | None:
    if "due to CUDA OOM" in hit.line:
        return None
    fix = (
        "Use smaller batches or pictures: SOLVER.IMS_PER_BATCH 2 INPUT.MAX_SIZE_TRAIN 800\n"
        "Run nvidia-smi to see whether another process holds the memory."
    )
    return cause("out-of-memory", "The GPU's memory ran out.", hit, fix)


@SYMPTOMS.on("Killed", "OOMKilled", rank=Rank.EFFECT)
def killed(hit: Hit, stack: Stack) -> Finding | None:
    """The shell's "Killed", which often follows the last output on its line. The word in a sentence is ignored."""
    if hit.text.startswith("OOM"):
        is_report = "false" not in hit.rest.lower()
    elif hit.text == "Killed":
        is_report = bool(re.match(r"(?:: 9)?[\s.`'\")]*$|\s{2,}\S|\s+(?:python|pip|\S*/|CUDA_)", hit.rest))
    else:
        is_report = bool(re.search(r"(?:zsh:|^\[\d+\][ +-]+\d+) +$", hit.lead)) or hit.line.strip("`") == "killed"
    return out_of_memory(hit, stack) if is_report else None


@SYMPTOMS.on(
    "code: 137",
    "code 137",
    "status 137",
    "status: 137",
    "Exited (137)",
    "exitcode: -9",
    "exit code -9",
    "exit code: -9",
    "Signal 9 (SIGKILL)",
    "signal SIGKILL",
    "Signals.SIGKILL",
    "signal 9: SIGKILL",
    "killed by signal: Killed",
    "oom-kill",
    "oom_kill",
    "Out of memory: Kill",
    "DefaultCPUAllocator: can't allocate memory",
    "DefaultCPUAllocator: not enough memory",
    "Cannot allocate memory",
    "std::bad_alloc",
    "MemoryError",
    "died due to signal 9",
    "paging file is too small",
    "[WinError 1455]",
    "after using all available RAM",
    "virtual memory exhausted",
    "Killed (program cc1plus)",
    "Killed signal terminated program",
    rank=Rank.EFFECT,
)
def out_of_memory(hit: Hit, stack: Stack) -> Finding | None:
    if re.match(r"\d", hit.after) or re.search(r"\bexcept |OutOf$", hit.lead) or hit.next("^instaticTLS"):
        return None
    log, before = hit.log, hit.before
    message, fix = "The process ran out of memory, or was killed for it.", _MORE_MEMORY
    if log.mentions("cc1plus", "cicc", "nvcc -", "ninja: build stopped"):
        message, fix = (
            "The compiler was killed for want of memory, since ninja runs one for each core.",
            "export MAX_JOBS=1",
        )
    elif re.search(r"Downloading|Collecting|pip3? install|/pip/", before + hit.rest):
        message = "pip ran out of memory. It holds a whole wheel in memory to cache it, and torch's is large."
        fix = f"python -m pip install --no-cache-dir torch torchvision\n{_MORE_MEMORY}"
    elif log.mentions("maskrcnn", "Mask R-CNN", "mask_rcnn", "mask-rcnn", "paste_mask"):
        return _pasted_masks(hit)
    elif log.mentions("DataLoader worker"):
        message, fix = (
            "A DataLoader worker was killed for want of memory.",
            f"Use fewer workers: DATALOADER.NUM_WORKERS 2\n{fix}",
        )
    elif not log.mentions("Traceback"):
        message += (
            " If it was running Mask R-CNN on a large picture, the masks are the likely cause: each detection is "
            "pasted into a mask of the picture's full size."
        )
        fix = (
            "For Mask R-CNN, shrink the picture, or keep fewer detections: box_detections_per_img=20 in torchvision, "
            f"TEST.DETECTIONS_PER_IMAGE 20 in detectron2.\n{fix}"
        )
    return cause("out-of-memory", message, hit, fix)


def _pasted_masks(hit: Hit) -> Finding:
    nearby = hit.log.text[max(0, hit.start - 4000) : hit.end + 1000]
    sizes = re.findall(r"(?<![\w.])([1-9]\d{3,4}) ?(?:x|\u00d7|,|\*) ?([1-9]\d{3,4})(?![\w.])", nearby)
    width, height = map(int, sizes[-1] if sizes else (2054, 2456))
    gigabytes = _DETECTIONS * width * height * 4 / 1e9
    message = (
        "The process was killed for memory, most likely while pasting masks. Mask R-CNN pastes each detection into a "
        "mask of the picture's "
        f"full size, at 4 bytes a pixel: {_DETECTIONS} detections on a {width}x{height} picture take {gigabytes:.1f} "
        "GB, and twice that while they are stacked."
    )
    fix = (
        "Keep fewer detections: maskrcnn_resnet50_fpn(box_detections_per_img=20, box_score_thresh=0.5)\n"
        "In detectron2: TEST.DETECTIONS_PER_IMAGE 20\n"
        f"Predict under torch.no_grad(), or shrink the picture first. {_MORE_MEMORY}"
    )
    return cause("out-of-memory", message, hit, fix)


@SYMPTOMS.on("No space left on device")
def no_room_for_a_semaphore(hit: Hit, stack: Stack) -> Finding | None:
    in_shared_memory = re.search(r"SemLock|multiprocessing.(?:synchronize|shared_memory)", hit.before[-300:])
    return shared_memory(hit, stack) if in_shared_memory else None
