"""Hides the modules and functions that some systems lack. Python runs this as it starts."""

import asyncio
import os
import signal
import sys

import psutil  # noqa: F401 - it has a back end for Windows, but the one for this system needs what is hidden below

sys.modules.update(dict.fromkeys(["fcntl", "grp", "phevaluator", "pwd", "resource", "termios", "uvloop"]))
asyncio.SelectorEventLoop.add_signal_handler = asyncio.AbstractEventLoop.add_signal_handler  # NotImplementedError
del os.fork, os.killpg, os.setsid, os.sched_getaffinity
del signal.SIGALRM, signal.SIGHUP, signal.SIGPIPE, signal.alarm, signal.pthread_sigmask, signal.setitimer
