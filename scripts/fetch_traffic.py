"""Unpacks into a folder the cassettes of public source distributions that ship real traffic."""

import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

RELEASES = {
    "chatlas": "0.23.0",
    "opentelemetry_instrumentation_botocore": "0.66b2",
    "pydantic_ai": "1.0.0",
}


def is_cassette(member):
    folders = Path(member.name).parts
    in_place = "cassettes" in folders or "_vcr" in folders
    return member.isfile() and in_place and member.name.endswith((".yaml", ".yml"))


def fetch(name, version, folder):
    with TemporaryDirectory(dir=folder) as scratch:
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--dest", scratch]
        subprocess.run([*pip, "--no-binary", name, f"{name}=={version}"], check=True)
        with tarfile.open(next(Path(scratch).glob("*.tar.gz"))) as archive:
            archive.extractall(scratch, filter(is_cassette, archive), filter="data")
        # Moved last, so that a download that was cut short is not taken for a whole one.
        Path(scratch, f"{name}-{version}").rename(folder / f"{name}-{version}")


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for name, version in RELEASES.items():
        if not (folder / f"{name}-{version}").exists():
            fetch(name, version, folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
