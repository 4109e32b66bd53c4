"""Made-up fights, for tests and benchmarks. These names are public; see docs/regression.md."""

from rerule.replays.generating.bout import generate

__all__ = ["generate"]
