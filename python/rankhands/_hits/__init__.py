"""What a range has made, and draws to, on a board. docs/reference/hits.md defines each term."""

from rankhands._hits.shares import hits

__all__ = ["hits"]
