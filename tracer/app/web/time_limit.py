"""Stopping a search that takes too long. The checker's and the generator's work cannot be told from their input."""

import ctypes
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from tracer.core.errors import InputError

_SECONDS_BETWEEN_LOOKS = 0.02


class _OutOfTime(BaseException):
    """No Exception, so that a search does not take it for one more failed try."""


@contextmanager
def time_limit(seconds: float, refusal: InputError) -> Iterator[None]:
    """Counts the server's own processor time, so that other programs on the computer cause no refusal.

    A second thread watches the clock and raises an exception in this one, as Ctrl+C would.
    """
    worker, end = threading.get_ident(), time.process_time() + seconds
    done, deciding = threading.Event(), threading.Lock()

    def watch() -> None:
        # It keeps trying, since an exception that falls in the closing of a generator is swallowed.
        while not done.wait(_SECONDS_BETWEEN_LOOKS):
            with deciding:
                if not done.is_set() and time.process_time() > end and _can_stop(sys._current_frames()[worker]):
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(worker), ctypes.py_object(_OutOfTime))

    threading.Thread(target=watch, daemon=True).start()
    try:
        try:
            yield
        finally:
            done.set()
            # Waiting for a decision under way keeps its exception inside the outer `try`.
            with deciding:
                pass
    except _OutOfTime:
        raise refusal from None
    finally:
        done.set()


def _can_stop(frame: FrameType) -> bool:
    """Only in our own calculations, which hold no lock and share nothing with other requests."""
    module = str(frame.f_globals.get("__name__"))
    return module.startswith("tracer.") and not module.startswith(("tracer.app.", "tracer.rendering.figures"))
