"""OpenCV comes under four names on PyPI. All write the module cv2, so an image may hold only one."""

from collections.abc import Iterable

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from torchkiln.core.errors import BadInput
from torchkiln.locking.lockfile import Request

BUILDS = ("opencv-contrib-python", "opencv-contrib-python-headless", "opencv-python", "opencv-python-headless")
PLAIN = ("opencv-python", "opencv-python-headless")  # any of the four can stand in for these
WINDOW_LIBRARIES = ("libgl1", "libglib2.0-0")


def opencv_among(requirements: Iterable[str]) -> list[str]:
    return sorted({canonicalize_name(Requirement(each).name) for each in requirements} & set(BUILDS))


def without_our_opencv(companions: Iterable[str], extras: Iterable[str]) -> tuple[str, ...]:
    """An OpenCV that the user names takes the place of ours."""
    theirs = opencv_among(extras)
    return tuple(each for each in companions if not theirs or opencv_among([each]) in ([], theirs))


def replaced_opencv_names(request: Request) -> list[str]:
    chosen = opencv_among([*request.pypi, *request.extra_pypi])
    return [name for name in PLAIN if chosen and name not in chosen]


def require_one_opencv(image_id: str, request: Request, locked_names: Iterable[str]) -> None:
    held = sorted(set(locked_names) & set(BUILDS))
    if len(held) > 1:
        raise BadInput(
            f"{image_id}: {' and '.join(held)} would write over each other's cv2. "
            f"Name {held[0]} alone among the extras, and it takes the other's place."
        )
    if held and not held[0].endswith("-headless") and not set(WINDOW_LIBRARIES) <= set(request.extra_debian):
        raise BadInput(
            f"{image_id}: {held[0]} needs libGL, which the image lacks. Take {held[0]}-headless, "
            f"or add `debian: [{', '.join(WINDOW_LIBRARIES)}]` to the extras."
        )
