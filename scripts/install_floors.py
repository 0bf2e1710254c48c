"""Installs the lowest version of each dependency that pyproject.toml declares."""

import subprocess
import sys
import tomllib
from pathlib import Path

declared = tomllib.loads(Path("pyproject.toml").read_text())["project"]["dependencies"]
floors = [requirement.replace(">=", "==", 1) for requirement in declared]
subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", *floors], check=True)
