import json

from torchkiln.engines.normalize import normalized_config


def test_a_config_loses_the_build_time_and_podmans_cache_keys():
    def config(created, key):
        step = {"created": created, "created_by": f"RUN x:sha256:{key * 64}|clamp-mtime=60", "comment": f"FROM {key}"}
        old = {"created": "1970-01-01T00:00:01Z", "comment": "base"}
        return json.dumps({"created": created, "rootfs": {"diff_ids": []}, "history": [old, step]}).encode()

    normalized = normalized_config(config("2026-01-01T10:00:00.123456789+02:00", "a"), [], 60)
    assert normalized == normalized_config(config("2027-01-01T00:00:00Z", "b"), [], 60)
    assert json.loads(normalized)["history"] == [
        {"created": "1970-01-01T00:00:01Z", "comment": "base"},
        {"created": "1970-01-01T00:01:00Z", "created_by": "RUN x"},
    ]
    spaced = json.dumps(json.loads(normalized), indent=1).encode()
    assert normalized_config(spaced, [], 60) == spaced
