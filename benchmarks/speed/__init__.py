"""Every feature timed through every interface: `python -m benchmarks BENCH speed`."""

from benchmarks.speed.measuring import PLAGDET, measured

__all__ = ["PLAGDET", "measured"]
