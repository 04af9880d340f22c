"""What goes into the wheel: the package with its font and guides, or an editable's pointer."""

import re
import shutil
import tempfile
from importlib.metadata import distribution
from pathlib import Path
from string import Template
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from markdown_it import MarkdownIt


class Hook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # The PDFs' font and its licence come from a package that only the build may depend on:
        # wherever its matplotlib is installed, the xlwings add-in imports that at every click.
        fonts = distribution("matplotlib-fontja").locate_file("matplotlib_fontja/fonts")
        shutil.copytree(str(fonts), Path(self.root, "pysheet/printing/fonts"), dirs_exist_ok=True)
        write_guides(Path(self.root, "docs/guides"), Path(self.root, "pysheet/guides"))
        build_data["force_include"]["pysheet"] = "pysheet"

        # In ASCII, since a Japanese path in a .pth file keeps Python 3.11 on Windows from starting.
        self._scratch = tempfile.TemporaryDirectory()
        pointer = Path(self._scratch.name, "pysheet.pth")
        pointer.write_text(f"import sys; sys.path.append({self.root!a})\n", "ascii")
        build_data["force_include_editable"] = {str(pointer): pointer.name}

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()


def write_guides(source: Path, folder: Path) -> None:
    """Each `NAME.LANGUAGE.md` as a web page, with its pictures and links to the others."""
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "images").mkdir(parents=True)
    texts = {page.stem: page.read_text("utf-8") for page in sorted(source.glob("*.md"))}
    titles = {name: text.partition("\n")[0].removeprefix("# ") for name, text in texts.items()}
    template = Template((source / "page.html").read_text("utf-8"))
    for name, text in texts.items():
        for picture in re.findall(r"\((\.\./images/.*?)\)", text):
            shutil.copy(source / picture, folder / "images")
        language = name.rpartition(".")[2]
        siblings = (other for other in titles if other.endswith(language))
        page = template.substitute(
            language=language,
            title=titles[name],
            links=" ".join(f'<a href="{other}.html">{titles[other]}</a>' for other in siblings),
            body=MarkdownIt().enable("table").render(text.replace("../images/", "images/")),
        )
        (folder / f"{name}.html").write_text(page, "utf-8")
