"""The `whydoku` command, and `python -m whydoku`."""

import gc


def main() -> None:
    """Run the command line, without looking for garbage among the imports or on the way out."""
    gc.disable()
    from whydoku import cli

    gc.freeze()
    gc.enable()
    try:
        cli.main()
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
