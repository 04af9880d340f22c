"""Ways to open a workbook on each host."""

from contextlib import closing, contextmanager
from unittest.mock import patch

from pysheet.hosts.calc.host import CalcHost
from pysheet.hosts.excel import ExcelHost
from pysheet.hosts.file import FileHost
from tests.hosts.pretend_excel import pretend_excel
from tests.programs import need_calc


@contextmanager
def in_file(path):
    with closing(FileHost(path)) as host:
        yield host


@contextmanager
def in_calc(path):
    with patch.dict("os.environ", SAL_USE_VCLPLUGIN="svp"):  # No window.
        host = CalcHost(path, need_calc())
    with closing(host):
        yield host


@contextmanager
def in_pretend_windows(path):
    with pretend_excel(path) as book:
        yield ExcelHost(book)


@contextmanager
def in_pretend_mac(path):
    with pretend_excel(path, mac=True) as book:
        yield ExcelHost(book)


@contextmanager
def in_excel(path):
    import xlwings

    with xlwings.App(add_book=False) as app:  # A new instance, never the user's.
        yield ExcelHost(app.books.open(path))


HOSTS = [in_file, in_calc, in_pretend_windows, in_pretend_mac]
