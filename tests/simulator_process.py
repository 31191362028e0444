"""Runs `sungkaan sim` as a user would."""

import re
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def running_simulator(*arguments, command=(sys.executable, "-m", "sungkaan_tools"), **options):
    """Gives the page's address."""
    argv = [*command, "sim", "--no-browser", *map(str, arguments)]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.terminate()
