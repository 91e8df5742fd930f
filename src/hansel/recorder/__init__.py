"""Records what a Playwright agent sees and does, as a trajectory."""

from hansel.recorder.recorder import Recorder

__all__ = ["Recorder"]
