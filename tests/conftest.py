import signal

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and the commands that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True, scope="session")
def _only_package_registries():
    """No test may reach the PyTorch index, detectron2's wheels or the model zoo, even on a machine that could."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TORCHKILN_PYTORCH_MIRROR", "http://127.0.0.1:9/pytorch")
        patch.setenv("TORCHKILN_DETECTRON2_MIRROR", "http://127.0.0.1:9/detectron2")
        patch.setenv("TORCHKILN_ASTRAL_MIRROR", "http://127.0.0.1:9/astral")
        patch.setenv("TORCHKILN_COCO_WEIGHTS", "http://127.0.0.1:9/weights")
        patch.setenv("TORCHKILN_COCO_PICTURE", "http://127.0.0.1:9/picture")
        yield


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if item.path.is_relative_to(config.rootpath / "tests" / "images"):
            item.add_marker(pytest.mark.image)
