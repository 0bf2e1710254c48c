"""`blockproof init`: a working adapter, a baseline, and what gates a release with them."""

import argparse
import shlex
from pathlib import Path

from blockproof.conformance.cli.scaffold import (
    UNKNOWN_SOURCE,
    WORKFLOW,
    install_source,
    node_files,
    python_files,
    tox_file,
)

_NEXT = {
    "python": """
  1. Try it as it is:   pytest {test}
  2. Put your client in blockproof_adapter.py, where it says REPLACE.
  3. See its bugs:      blockproof run blockproof_adapter:MyAdapter
  4. List your client's packages under `deps` in {file}, and accept what fails today:
       {tox} -e conformance -- --blockproof-update-baseline
  5. Gate a release:    {tox} -e conformance""",
    "node": """
  1. Try it as it is:   blockproof run --cmd "node blockproof-adapter.mjs"
  2. Put your client in blockproof-adapter.mjs, where it says REPLACE, and run that again.
  3. Accept what fails today, by adding: --baseline blockproof-baseline.json --update-baseline
  4. Commit the files. {file} then gates each push.""",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    words = "The adapter's language (default: node beside a package.json, or else python)."
    parser.add_argument("--language", choices=list(_NEXT), help=words)
    parser.epilog = "Files that exist are left as they are."


def run(args: argparse.Namespace) -> int:
    folder = Path.cwd()
    language = args.language or ("node" if (folder / "package.json").exists() else "python")
    gate = WORKFLOW if language == "node" else tox_file(folder)
    files = node_files(folder) if language == "node" else python_files(folder)
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        try:
            with open(folder / name, "x", encoding="utf-8") as file:
                file.write(text)
        except FileExistsError:
            print(f"Kept  {name}, which exists")
        else:
            print(f"Wrote {name}")
    tox = "tox" if gate == "tox.ini" else f"tox -c {gate}"
    print(_NEXT[language].format(file=gate, tox=tox, test=shlex.quote([*files][1])))
    if language == "node" and not args.language:
        print("\nFor a client in Python, run: blockproof init --language python")
    if install_source() == UNKNOWN_SOURCE:
        print(f"\nThis copy does not say where it came from. Put its path or git URL in {gate}.")
    elif install_source().startswith(("file:", "git+file:")):
        print(f"\n{gate} installs blockproof from a local path. For CI, put a git URL there.")
    return 0
