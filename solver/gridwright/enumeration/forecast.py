"""How much of a search is done, from how fast its parts' shares have been shrinking lately.

The shares alone mislead in a grid with many blocks, where a likely letter may fail at once and the
next one have more fills than can ever be listed.
"""

from collections import deque
from typing import NamedTuple

_SPACING = 1.1
_LEAST_GAIN = 1e-12  # Anything smaller is rounding.
_NEARLY_DONE = 0.999


class _Moment(NamedTuple):
    seconds: float
    decisions: int
    share_left: float


class Forecast:
    def __init__(self, decisions: int, share_left: float) -> None:
        self._moments = deque([_Moment(0.0, decisions, share_left)])
        self.searched = 0.0
        self.seconds_left: float | None = None

    def update(self, seconds: float, decisions: int, share_left: float) -> None:
        """The pace is that of the second half of this run."""
        moments = self._moments
        if seconds > moments[-1].seconds * _SPACING:
            moments.append(_Moment(seconds, decisions, share_left))
        while len(moments) > 1 and moments[1].seconds <= seconds / 2:
            moments.popleft()
        then = moments[0]
        self.searched, self.seconds_left = 0.0, None
        if (gain := then.share_left - share_left) > _LEAST_GAIN * share_left and decisions:
            to_come = share_left / gain
            searched = decisions / (decisions + to_come * (decisions - then.decisions))
            self.searched = min(searched, _NEARLY_DONE)
            self.seconds_left = to_come * (seconds - then.seconds)
