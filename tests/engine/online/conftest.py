from tests.engine.online.rig import rig

__all__ = ["rig"]
