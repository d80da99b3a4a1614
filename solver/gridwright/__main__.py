"""Where the command starts."""

import sys


def main() -> None:
    try:
        from gridwright.cli.main import main as command

        command()
    except KeyboardInterrupt:  # While the imports are still loading.
        sys.exit(130)


if __name__ == "__main__":
    main()
