"""`rank-hands info`: the version, the CPU and its kernels."""

import platform

import rankhands
from rankhands._base.parallel import thread_count
from rankhands._cli.common import JsonFlag, print_columns, print_json
from rankhands._cli.machine import cpu_name
from rankhands._hands import RANKINGS, kernel, kernels


def command(as_json: JsonFlag = False) -> None:
    """Show the version, the CPU, and the kernels that it can run."""
    facts = {
        "version": rankhands.__version__,
        "python": platform.python_version(),
        "cpu": cpu_name(),
        "threads": thread_count(None),
        "kernel": kernels()[kernel.current()],
        "kernels": kernels(),
        "rankings": list(RANKINGS),
    }
    if as_json:
        print_json(facts)
    else:
        print_columns((name, ", ".join(fact) if isinstance(fact, list) else str(fact)) for name, fact in facts.items())
