"""Starts Shardfall from a checkout: `python cli.py play`."""

from shardfall.commands import main

if __name__ == "__main__":
    main()
