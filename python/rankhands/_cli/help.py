"""Help in the words of the shell. Some versions of Typer show Python's types, as in `--json <bool>`."""

from typing import Any


class PlainHelp:
    """Goes before Typer's class for a command or a group."""

    def get_params(self, ctx: Any) -> list[Any]:
        params: list[Any] = super().get_params(ctx)  # type: ignore[misc]
        for param in params:
            if param.param_type_name == "argument":
                param.display_type_rich = lambda ctx: None
                param.get_usage_pieces = lambda ctx, name=param.metavar: [name]
            elif param.metavar is None:
                param.metavar = "" if param.is_flag else "N"
        return params
