import subprocess
import sys

import pytest

from tests.live.desk import private_screen
from tests.programs import need
from tests.windows.wine import ROOT, Windows


@pytest.fixture(scope="session")
def download(tmp_path_factory):
    need("micromamba")
    download = tmp_path_factory.mktemp("download") / "pysheet.zip"
    subprocess.run([sys.executable, ROOT / "installer/build.py", download], check=True)
    return download


@pytest.fixture(scope="session")
def windows(tmp_path_factory, download):
    with private_screen() as display:
        windows = Windows(tmp_path_factory.mktemp("windows"), display, download)
        yield windows
        windows.shut_down()
