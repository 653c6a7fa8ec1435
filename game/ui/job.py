"""A screen's slow work: started in the background, followed, and cancelled."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Generic, TypeVar

from game.support.errors import UserError
from game.support.parallel import Progress
from game.ui.background import in_background

Value = TypeVar("Value")


class Job(Generic[Value]):
    """`work` runs in the background, and then `done` or `failed` on the window's thread. The app
    follows the top screen's job, and cancels it when that screen is left."""

    def __init__(
        self,
        work: Callable[[Progress], Value],
        done: Callable[[Value], None],
        failed: Callable[[], None],
    ) -> None:
        self.share = 0.0  # done, as the work last reported
        self.waited = 0.0  # s
        self._done, self._failed, self._cancelled = done, failed, False
        self._future = in_background(lambda: work(self._report))

    def _report(self, share: float) -> None:
        if self._cancelled:
            raise CancelledError
        self.share = share

    @property
    def ended(self) -> bool:
        return self._future.done()

    def wait(self, seconds: float | None = None) -> None:
        """Until the work has ended, or for `seconds` at most."""
        with suppress(TimeoutError, CancelledError):
            self._future.exception(seconds)

    def finish(self) -> None:
        """Hand over what came of the work. An error is raised, for the app to tell."""
        try:
            value = self._future.result()
        except UserError:
            self._failed()
            raise
        self._done(value)

    def cancel(self) -> None:
        """Work that has not begun never does. Other work stops when it next reports progress."""
        self._cancelled = True
        self._future.cancel()
