"""Runs the examples of each page in order, in one namespace and one empty folder.

    ```pycon               a doctest
    ```python              is executed
    ```console             `$ command` lines are run by the shell, and print what follows them
    ```any title="name"    is written to the file `name`
    ```diff file="path"    is not applied, but must still fit that file of the repository

In expected output, `...` stands for anything. Other blocks, ```sh among them, are not run.
"""

import doctest
import os
import re
import shutil
import subprocess
import sysconfig
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
FENCE = re.compile(r"^( *)```(?P<info>[^\n`]*)\n(?P<body>.*?)^\1```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.MULTILINE)
BAD_INPUT = 2


def each_page(test):
    return pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())(test)


def run_doctest(body, namespace, name, line):
    test = doctest.DocTestParser().get_doctest(body, {}, name, name, line)
    assert test.examples, f"{name}:{line}: a pycon block with no >>> line"
    test.globs = namespace
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert not runner.run(test, out=report.append, clear_globs=False).failed, "".join(report)


def trimmed(text):
    return "".join(f"{line.rstrip()}\n" for line in text.strip("\n").splitlines())


def run_console(body, place):
    before, *parts = COMMAND.split(body)
    assert parts and not before.strip(), f"{place}: a console block starts with `$ `"
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    for command, expected in zip(parts[::2], parts[1::2], strict=True):
        done = subprocess.run(
            [shutil.which("bash"), "-o", "pipefail", "-c", command],
            env=os.environ | {"PATH": path, "COLUMNS": "120", "NO_COLOR": "1", "PYTHONUTF8": "1"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        printed = trimmed(done.stdout + done.stderr)
        problem = f"{place}: $ {command}\nexited {done.returncode} and printed\n{printed}\nThe page has\n{expected}"
        assert doctest.OutputChecker().check_output(trimmed(expected), printed, doctest.ELLIPSIS), problem
        # A page may show a refusal, but a wildcard alone must not hide one.
        shows_refusal = done.returncode == BAD_INPUT and done.stderr[:10] in expected
        assert done.returncode == 0 or shows_refusal, problem


def check_diff(body, path, place):
    before = "".join(line[1:] for line in body.splitlines(keepends=True) if not line.startswith("+"))
    assert path.read_text(encoding="utf-8").count(before) == 1, f"{place}: {path.name} must have, once:\n{before}"


def run_page(text, name):
    namespace = {"__name__": "__main__"}
    for block in FENCE.finditer(text):
        language, body = block["info"].partition(" ")[0], textwrap.dedent(block["body"])
        line = text.count("\n", 0, block.start("body"))
        if title := re.search(r'title="([^"]+)"', block["info"]):
            Path(title[1]).write_text(body, encoding="utf-8")
        if language == "pycon":
            run_doctest(body, namespace, name, line)
        elif language == "python":
            exec(compile("\n" * line + body, name, "exec"), namespace)
        elif language == "console":
            run_console(body, f"{name}:{line}")
        elif changed := re.match(r'diff file="([^"]+)"', block["info"]):
            check_diff(block["body"], ROOT / changed[1], f"{name}:{line}")
        else:
            assert not re.match(r">>> |\$ ", body), f"{name}:{line}: an example that is marked so that nothing runs it"


@pytest.fixture
def empty_folder(tmp_path, monkeypatch):
    if not shutil.which("bash"):
        pytest.skip("the examples need bash")
    monkeypatch.chdir(tmp_path)


@each_page
def test_examples(page, empty_folder):
    run_page(page.read_text(encoding="utf-8"), page.name)


def prose_of(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def links_of(page):
    """Each link that stays in the repository, as a path and an anchor."""
    prose = re.sub(r"`[^`\n]*`", "", prose_of(page))
    found = re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose)
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def anchors_of(page):
    """As GitHub makes them: `## Who won?` is `who-won`."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    return [
        f"{path.name}#{anchor}"
        for path, anchor in links_of(page)
        if not path.exists() or (anchor and anchor not in anchors_of(path))
    ]


@each_page
def test_links_lead_somewhere(page):
    assert broken_links(page) == []


def test_a_broken_link_is_found(tmp_path):
    page = tmp_path / "a.md"
    page.write_text("## Who won?\n[1](#who-won) [2](a.md#who-won) [3](#who-lost) [`4`](b.md) [5](a.md#who)\n")
    assert broken_links(page) == ["a.md#who-lost", "b.md#", "a.md#who"]


def test_the_contents_list_every_page():
    contents = ROOT / "docs" / "README.md"
    listed = {contents, *(path for path, _ in links_of(contents))}
    assert set(ROOT.glob("docs/**/*.md")) - listed == set()


def test_blocks_share_a_namespace_and_a_folder(empty_folder):
    blocks = [
        'text title="a.txt"\nAs Kd',
        "python\nx = 2",
        "pycon\n>>> x\n2",
        "console\n$ cat a.txt | tee b.txt\nAs ...",
    ]
    run_page("".join(f"```{block}\n```\n" for block in blocks), "page")
    assert Path("b.txt").read_text() == "As Kd\n"


@pytest.mark.parametrize(
    "block",
    [
        "pycon\n>>> 1 + 1\n3",
        "python\nassert False",
        "console\n$ echo a\nb",
        "console\n$ echo a",
        "console\n$ echo oops >&2; exit 2\n...",
        "text\n>>> 1",
        'diff file="LICENSE"\n-a line that is not there\n+another',
    ],
)
def test_a_wrong_example_fails(block, empty_folder):
    with pytest.raises(AssertionError):
        run_page(f"```{block}\n```\n", "page")
