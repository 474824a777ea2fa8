"""Install a package into ./installed, so that the tests' own environment stays as it is."""

import shutil
import subprocess
import sys

if __name__ == "__main__":
    uv = shutil.which("uv")
    python = sys.executable
    pip = [uv, "pip", "install", "--python", python] if uv else [python, "-m", "pip", "install"]
    subprocess.run([*pip, "--target", "installed", *sys.argv[1:]], check=True)
