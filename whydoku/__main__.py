"""The `whydoku` command, and `python -m whydoku`."""

import gc


def main() -> None:
    """Run the command line, without looking for garbage all through the imports or on the way out."""
    gc.set_threshold(20_000, 2, 2)
    from whydoku import cli

    try:
        cli.main()
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
