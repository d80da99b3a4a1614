"""Where the command starts."""

import gc
import os
import sys


def main() -> None:
    if sys.getfilesystemencoding() == "ascii" and "utf8" not in sys._xoptions:
        # No argument with an accent could be read, and only a new process can change that.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    gc.set_threshold(50_000)  # Imports make many objects and no garbage.
    try:
        from gridwright.cli.main import main as command

        command()
    except KeyboardInterrupt:  # While the imports are still loading.
        sys.exit(130)
    finally:
        # If Ctrl-C lands in an `exec`, as while a dataclass is made, `python -m` remembers it and
        # ends by the signal instead of our exit code. The next `exec` makes it forget.
        exec("")


if __name__ == "__main__":
    main()
