from torchkiln.building.resources import may_start


def test_a_build_waits_for_disk_only_while_others_run():
    assert may_start(10, [], free=5)
    assert may_start(10, [20], free=30)
    assert not may_start(10, [20], free=29)
