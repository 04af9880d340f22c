"""Build the Windows download, on Linux: python installer/build.py OUT.zip

It needs micromamba, which fetches the Windows Python and the tools from conda-forge. The ZIP holds
one folder:

    Start.cmd, pysheet.cmd    for a double click, and for the command line
    README.txt, guides/, workbooks/, licences/
    python/                   Python with pysheet and its packages, which needs no PATH
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PYTHON = "3.13"
ROOT = Path(__file__).resolve().parent.parent
NOT_WORKBOOKS = shutil.ignore_patterns("*.py", "*.bak", ".*", "__pycache__")

# Of Python: Tk, pip, headers, debug symbols and tests. Of the packages: their tests and launchers,
# which hold this machine's paths, and xlwings' paid part, which is not ours to pass on.
UNUSED = """
    bin conda-meta etc include Library libs Scripts share Tools *.pdb tcl*.dll tk*.dll
    DLLs/_test* DLLs/_tkinter.pyd Lib/ensurepip Lib/idlelib Lib/test Lib/tkinter Lib/turtledemo
    Lib/site-packages/bin Lib/site-packages/*/**/tests
    Lib/site-packages/*.chm Lib/site-packages/*.dist-info/direct_url.json
    Lib/site-packages/xlwings/pro Lib/site-packages/xlwings/xlwingslib* **/__pycache__
"""


def build(out: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        tools, folder = Path(scratch, "tools"), Path(scratch, "zip/pysheet")
        python = folder / "python"
        create_environment(tools, "uv")
        create_environment(python, "--platform=win-64")
        install_pysheet(tools, python)
        collect_licences(python, folder / "licences")
        make_portable(python)
        compile_all(tools, python)
        shutil.copytree(ROOT / "workbooks", folder / "workbooks", ignore=NOT_WORKBOOKS)
        shutil.copytree(python / "Lib/site-packages/pysheet/guides", folder / "guides")
        for file in (ROOT / "installer/windows").iterdir():
            (folder / file.name).write_text(file.read_text("utf-8"), "utf-8", newline="\r\n")
        shutil.move(shutil.make_archive(f"{scratch}/download", "zip", folder.parent), out)


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def create_environment(prefix: Path, extra: str) -> None:
    channel = ("--override-channels", "--channel=conda-forge")
    python = f"python={PYTHON}"
    run("micromamba", "create", "-qy", "--always-copy", *channel, "-p", prefix, python, extra)


def install_pysheet(tools: Path, python: Path) -> None:
    # micromamba puts pip where Linux has its packages, and on Windows lib would clash with Lib.
    shutil.rmtree(python / "lib", ignore_errors=True)
    shutil.rmtree(packages := python / "Lib/site-packages")
    uv, own_python = tools / "bin/uv", f"--python={tools / 'bin/python'}"
    run(uv, "build", "--quiet", "--wheel", own_python, "--out-dir", tools / "wheel", ROOT)
    # Unlike pip, uv also chooses dependencies, such as pywin32, for the platform that it is told.
    windows = ("--python-platform=x86_64-pc-windows-msvc", "--link-mode=copy")
    [wheel] = tools.glob("wheel/*.whl")
    run(uv, "pip", "install", "--quiet", own_python, *windows, "--target", packages, wheel)


def collect_licences(python: Path, licences: Path) -> None:
    """A folder for each part of Python, each package, and the font."""
    found = {"IPAexGothic": list(python.glob("Lib/site-packages/pysheet/printing/fonts/*.txt"))}
    for file in python.glob("conda-meta/*.json"):
        record = json.loads(file.read_text("utf-8"))
        unpacked = Path(record["extracted_package_dir"])
        found[record["name"]] = list(unpacked.glob("info/licenses/**/*"))
    for info in python.glob("Lib/site-packages/*.dist-info"):
        # Where a wheel has no file for its licence, its metadata names it.
        texts = [*info.glob("licenses/**/*"), *info.glob("LICEN*"), *info.glob("COPYING*")]
        found[info.stem] = texts or [info / "METADATA"]
    for name, files in found.items():
        for file in filter(Path.is_file, files):
            (licences / name).mkdir(parents=True, exist_ok=True)
            # Appended, since a package may hold several files of one name.
            with (licences / name / file.name).open("ab") as text:
                text.write(file.read_bytes())


def make_portable(python: Path) -> None:
    # Beside python.exe, these are found with no PATH.
    for library in python.glob("Library/bin/*.dll"):
        shutil.copy(library, python)
    for pattern in UNUSED.split():
        for path in list(python.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            path.unlink(missing_ok=True)
    # With this file, Python ignores the registry, the environment and the user's own packages.
    search_path = ["DLLs", "Lib", ".", "Lib/site-packages", "import site"]
    (python / f"python{PYTHON.replace('.', '')}._pth").write_text("\n".join(search_path) + "\n")


def compile_all(tools: Path, python: Path) -> None:
    """The add-in forbids Python to cache what it compiles, so each click would compile again."""
    # Unchecked, because unzipping changes the files' times.
    options = ("-qq", "-j0", "--invalidation-mode=unchecked-hash", "-s", python)
    run(tools / "bin/python", "-W", "ignore", "-m", "compileall", *options, python / "Lib")


if __name__ == "__main__":
    if len(sys.argv) != 2 or not shutil.which("micromamba"):
        sys.exit(__doc__)
    build(Path(sys.argv[1]))
