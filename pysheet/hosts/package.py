"""A workbook file as a zip of XML parts: what to refuse unopened, and what openpyxl would lose."""

import re
import zipfile
import zlib
from io import BytesIO
from pathlib import Path

from pysheet.core.errors import TableError
from pysheet.core.files import patiently
from pysheet.core.language import _
from pysheet.core.log import MAX_LINES, too_long
from pysheet.hosts.base import Area
from pysheet.hosts.openpyxl_io import game_parts

MAX_FILE_MB = 50
MAX_UNPACKED_MB = 100
MAX_FILLED_ROWS = MAX_LINES + 100  # a full Log, with room for titles and remarks
MAX_XML_MB = 30
MAX_CELLS = 250_000

_MB = 1_000_000
_WORKBOOK = "xl/workbook.xml"
_STRICT = b"purl.oclc.org/ooxml"
_OLE = b"\xd0\xcf\x11\xe0"
# openpyxl makes an object for every cell that these cover.
_COVERS = re.compile(rb"<(?:\w+:)?(?:mergeCell|hyperlink) [^>]*?ref=.([A-Z]*\d*:[A-Z]*\d*)")
_CELL = re.compile(rb"<(?:\w+:)?(?:c|row)[ >/]")
# Excel and Calc describe form buttons a second time as shapes, which nobody will miss.
_BUTTON_SHAPES = re.compile(rb"<mc:AlternateContent.*?</mc:AlternateContent>", re.DOTALL)


class Package:
    """Refuses, quickly, a file that is too large or is no workbook."""

    def __init__(self, path: Path) -> None:
        self.name = path.name
        self.parts: dict[str, bytes] = {}
        try:
            self._limit(path.stat().st_size / _MB, MAX_FILE_MB, _("MB"))
            self.content = patiently(path.read_bytes)
        except FileNotFoundError:
            raise TableError(
                _("There is no file {file}. Check its name and folder.", file=path)
            ) from None
        except OSError as error:
            raise TableError(
                _("{file} could not be read: {reason}.", file=path, reason=error.strerror)
            ) from None
        try:
            self.parts = self._unpack()
        except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
            raise self.unreadable() from None
        if _WORKBOOK not in self.parts or _STRICT in self.parts[_WORKBOOK]:
            raise self.unreadable()
        self._limit(sum(map(_cells_in, self.parts.values())), MAX_CELLS, _("cells"))
        # The Log has its own check, but would first take many seconds to load.
        if long := {name for name, xml in self.parts.items() if _rows_in(xml) > MAX_FILLED_ROWS}:
            try:
                ours = game_parts(self.content)
            except Exception:  # a damaged part can raise almost anything
                raise self.unreadable() from None
            if long & ours:
                raise too_long()

    def _unpack(self) -> dict[str, bytes]:
        with zipfile.ZipFile(BytesIO(self.content)) as archive:
            parts = archive.infolist()
            xml = [part for part in parts if part.filename.endswith((".xml", ".rels"))]
            self._limit(
                sum(part.file_size for part in parts) / _MB, MAX_UNPACKED_MB, _("MB unpacked")
            )
            self._limit(sum(part.file_size for part in xml) / _MB, MAX_XML_MB, _("MB of sheets"))
            return dict.fromkeys(archive.namelist(), b"") | {
                part.filename: archive.read(part) for part in xml
            }

    def _limit(self, amount: float, most: int, unit: str) -> None:
        if amount > most:
            raise TableError(
                _(
                    "{file} is too large: the limit is {most:,} {unit}. "
                    "Move other data and pictures to another workbook.",
                    file=self.name,
                    most=most,
                    unit=unit,
                )
            )

    def unreadable(self) -> TableError:
        """What the file is, if it is not a workbook that opens."""
        if self.content.startswith(_OLE) and "EncryptedPackage".encode("utf-16-le") in self.content:
            message = _(
                "{file} is protected by a password. Save a copy without one.", file=self.name
            )
        elif self.content.startswith(_OLE):
            message = _(
                "{file} is in the old .xls format. Save it as .xlsm or .xlsx.", file=self.name
            )
        elif b"opendocument" in self.content[:200]:
            message = _("{file} is in the .ods format. Save it as .xlsm or .xlsx.", file=self.name)
        elif _STRICT in self.parts.get(_WORKBOOK, b""):
            message = _(
                "{file} is in the Strict Open XML format. Save it as a plain .xlsm or .xlsx.",
                file=self.name,
            )
        elif self.content.startswith(b"PK") and (not self.parts or _WORKBOOK in self.parts):
            message = _(
                "{file} is cut short or damaged. Try a copy, or {file}.bak if there is one.",
                file=self.name,
            )
        else:
            message = _("{file} is not an .xlsm or .xlsx workbook.", file=self.name)
        return TableError(message)

    @property
    def has_macros(self) -> bool:
        return "xl/vbaProject.bin" in self.parts

    def fragile(self) -> list[str]:
        """The kinds of thing in this workbook that a save by openpyxl drops or alters."""

        def within(folder: str) -> bytes:
            return b"".join(xml for name, xml in self.parts.items() if name.startswith(folder))

        def has(*folders: str) -> bool:
            return any(name.startswith(folders) for name in self.parts)

        found = {
            _("shapes or text boxes"): re.search(
                rb"<xdr:(sp|cxnSp)[ >]", _BUTTON_SHAPES.sub(b"", within("xl/drawings/"))
            ),
            _("charts"): has("xl/charts/"),
            _("sparklines or newer formats"): re.search(
                rb"<x14:(sparkline|conditionalFormatting|dataValidation)", within("xl/worksheets/")
            ),
            _("embedded objects"): has(
                "xl/slicers/", "xl/threadedComments/", "xl/embeddings/", "xl/richData/"
            ),
        }
        return [kind for kind, present in found.items() if present]


def _rows_in(xml: bytes) -> int:
    return sum(b"<v>" in row or b"<is>" in row for row in xml.split(b"</row>"))


def _cells_in(xml: bytes) -> int:
    areas = (Area.parse(f"sheet!{match[1].decode()}") for match in _COVERS.finditer(xml))
    covered = sum(abs(area.height * area.width) if area else MAX_CELLS + 1 for area in areas)
    return covered + _CELL.subn(b"", xml, count=MAX_CELLS + 1)[1]
