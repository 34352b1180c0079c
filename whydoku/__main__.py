"""The `whydoku` command, and `python -m whydoku`."""

from whydoku.cli import main

if __name__ == "__main__":
    main()
