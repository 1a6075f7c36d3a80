"""Starts the referee that $REFEREE names as a server."""

import contextlib
import os
import re
import subprocess

REFEREE = os.environ["REFEREE"]


@contextlib.contextmanager
def server(*arguments):
    """Gives the process and its port."""
    command = [REFEREE, *arguments, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        try:
            yield process, int(re.search(rb"(?:port |1:)(\d+)", process.stdout.readline())[1])
        finally:
            process.kill()
