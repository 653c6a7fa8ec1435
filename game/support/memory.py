"""Hands freed memory back to the system."""

import ctypes
import sys


def give_back() -> None:
    """glibc keeps a heap for each thread, and shrinks one only from its end. The pictures and
    arrays that jobs free in between would stay with the process, and add up to a gigabyte."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
