"""Settings for a process of our own: a command or a job, and never a caller of the Python API."""

import atexit
import gc
import os

from snakemat.files import cache_folder


def prepare_process() -> None:
    # Libraries' settings folders go to our cache, which also keeps a user's plot style out.
    for variable, library in (("MPLCONFIGDIR", "matplotlib"), ("KERAS_HOME", "keras")):
        os.environ.setdefault(variable, str(cache_folder() / library))
    # Searching the libraries' objects for garbage, as they load and at exit, slows a small job.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
