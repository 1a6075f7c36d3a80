"""The `referee` command, which is a program of its own beside this package's modules."""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    # Python ignores this one, and the program would inherit that.
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    os.execv(Path(__file__).parent / "bin" / "referee", ["referee", *sys.argv[1:]])


if __name__ == "__main__":
    main()
