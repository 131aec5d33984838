import msgspec

from torchkiln.building.in_image.installer.finish_layer import make_link
from torchkiln.knowledge.remedies import Target, remedies_for


def test_cudnn_finds_the_nvrtc_of_torch_2_0_by_its_plain_name(tmp_path):
    """The folder has the file names of the cu118 wheel."""
    folder = tmp_path / "torch" / "lib"
    folder.mkdir(parents=True)
    (folder / "libnvrtc-672ee683.so.11.2").write_text("nvrtc")
    (folder / "libnvrtc-builtins.so.11.8").write_text("builtins")
    target = Target(cuda="11.8", torch="2.0", python="3.10", source="wheels", detectron2="none", dev=False)
    for link in remedies_for(target).links:
        make_link(tmp_path, msgspec.to_builtins(link))
    assert (folder / "libnvrtc.so").read_text() == "nvrtc"
