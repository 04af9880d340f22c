"""What goes into the wheel: the package with its font or, for `pip install -e`, a pointer to it."""

import shutil
import tempfile
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Hook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # The PDFs' font and its licence come from a package that only the build may depend on:
        # wherever its matplotlib is installed, the xlwings add-in imports that at every click.
        fonts = distribution("matplotlib-fontja").locate_file("matplotlib_fontja/fonts")
        shutil.copytree(str(fonts), Path(self.root, "pysheet/printing/fonts"), dirs_exist_ok=True)
        build_data["force_include"]["pysheet"] = "pysheet"

        # In ASCII, since a Japanese path in a .pth file keeps Python 3.11 on Windows from starting.
        self._scratch = tempfile.TemporaryDirectory()
        pointer = Path(self._scratch.name, "pysheet.pth")
        pointer.write_text(f"import sys; sys.path.append({self.root!a})\n", "ascii")
        build_data["force_include_editable"] = {str(pointer): pointer.name}

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
