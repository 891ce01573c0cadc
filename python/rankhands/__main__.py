"""`python -m rankhands` is the `rank-hands` command."""

from rankhands._cli.app import main

if __name__ == "__main__":
    main()
