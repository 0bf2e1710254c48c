"""`blockproof init`: a working adapter, test file, baseline and tox gate."""

import argparse
from pathlib import Path

from blockproof.conformance.cli.scaffold import (
    UNKNOWN_SOURCE,
    install_source,
    starter_files,
    tox_file,
)

_NEXT = """
  1. Try it as it is:   pytest test_conformance.py
  2. Put your client in blockproof_adapter.py, where it says REPLACE.
  3. See one failure for each cause:
       blockproof run blockproof_adapter:MyAdapter
  4. List your client's packages under `deps` in {file}, and accept what fails today:
       {tox} -e conformance -- --blockproof-update-baseline
  5. Gate a release:    {tox} -e conformance"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Files that exist are left as they are."


def run(args: argparse.Namespace) -> int:
    folder = Path.cwd()
    tox = tox_file(folder)
    for name, text in starter_files(folder).items():
        try:
            with open(folder / name, "x", encoding="utf-8") as file:
                file.write(text)
        except FileExistsError:
            print(f"Kept  {name}, which exists")
        else:
            print(f"Wrote {name}")
    print(_NEXT.format(file=tox, tox="tox" if tox == "tox.ini" else f"tox -c {tox}"))
    if install_source() == UNKNOWN_SOURCE:
        print(f"\nThis copy does not say where it came from. Put its path or git URL in {tox}.")
    return 0
