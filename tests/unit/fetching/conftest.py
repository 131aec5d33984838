from support.mirror_fixtures import host, mirror

__all__ = ["host", "mirror"]
