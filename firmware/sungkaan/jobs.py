"""The one queue for all work that outlasts a tick."""

from sungkaan.compat import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable


class Jobs:
    """A job does a few milliseconds of its work, or gives False if it has none. They take turns."""

    def __init__(self, *jobs: "Callable[[], bool]") -> None:
        self._jobs = jobs
        self._next = 0

    def work(self) -> bool:
        """One turn, for the next job that has a use for it. False if none has."""
        jobs = self._jobs
        for _ in range(len(jobs)):
            job = jobs[self._next]
            self._next = (self._next + 1) % len(jobs)
            if job():
                return True
        return False
