"""A workbook file as a zip of parts: what to refuse unopened, and how the parts are linked."""

import posixpath
import re
import zipfile
import zlib
from collections import defaultdict
from io import BytesIO
from pathlib import Path
from typing import TypeAlias
from urllib.parse import unquote

from lxml import etree

from pysheet.core.errors import TableError
from pysheet.core.files import patiently
from pysheet.core.language import _
from pysheet.hosts.base import Area

Element: TypeAlias = etree._Element

MAX_FILE_MB = 50
MAX_UNPACKED_MB = 100
MAX_XML_MB = 30
MAX_CELLS = 250_000

MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
WORKBOOK = "xl/workbook.xml"

_MB = 1_000_000
_STRICT = b"purl.oclc.org/ooxml"
_OLE = b"\xd0\xcf\x11\xe0"
# In an upgrade, openpyxl makes an object for every cell that these cover.
_COVERS = re.compile(rb"<(?:\w+:)?(?:mergeCell|hyperlink) [^>]*?ref=.([A-Z]*\d*:[A-Z]*\d*)")
_CELL = re.compile(rb"<(?:\w+:)?(?:c|row)[ >/]")


class Package:
    """Refuses, quickly, a file that is too large or is no workbook."""

    def __init__(self, path: Path) -> None:
        self.name = path.name
        self._parts: dict[str, bytes] = {}
        self._trees: dict[str, Element] = {}
        self._edited: set[str] = set()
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
            self._parts = self._unpack()
        except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
            raise self.unreadable() from None
        if WORKBOOK not in self._parts or _STRICT in self._parts[WORKBOOK]:
            raise self.unreadable()
        xml = (content for name, content in self._parts.items() if name.endswith(".xml"))
        self._limit(sum(map(_cells_in, xml)), MAX_CELLS, _("cells"))

    @property
    def has_macros(self) -> bool:
        return "xl/vbaProject.bin" in self._parts

    @property
    def is_signed(self) -> bool:
        return any(name.startswith("_xmlsignatures/") for name in self._parts)

    def read(self, part: str) -> bytes:
        """A part as it was when last serialised."""
        return self._parts[part]

    def xml(self, part: str) -> Element:
        """A part's root. Changes to it are saved only if `edit` is called."""
        if part not in self._trees:
            parser = etree.XMLParser(resolve_entities=False, remove_comments=True)
            self._trees[part] = etree.fromstring(self._parts[part], parser)
        return self._trees[part]

    def edit(self, part: str) -> Element:
        self._edited.add(part)
        return self.xml(part)

    def links(self, source: str) -> dict[str, dict[str, str]]:
        """The parts that a part refers to, by the kind of link and then by its id."""
        links: dict[str, dict[str, str]] = defaultdict(dict)
        for link in self.xml(_links_of(source)):
            target = posixpath.join(posixpath.dirname(source), unquote(link.attrib["Target"]))
            kind = link.attrib["Type"].rpartition("/")[2]
            links[kind][link.attrib["Id"]] = posixpath.normpath(target).lstrip("/")
        return links

    def remove(self, source: str, link: str, part: str) -> None:
        """Remove a part, the link to it from `source`, and its entry among the content types."""
        self._parts.pop(part, None)
        for index, key, value in (
            (_links_of(source), "Id", link),
            ("[Content_Types].xml", "PartName", f"/{part}"),
        ):
            entries = self.edit(index)
            entries[:] = [entry for entry in entries if entry.get(key) != value]

    def serialise(self) -> bytes:
        for part in self._edited:
            self._parts[part] = etree.tostring(self._trees[part], encoding="UTF-8", standalone=True)
        self._edited.clear()
        with zipfile.ZipFile(content := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in self._parts.items():
                archive.writestr(name, data)
        return content.getvalue()

    def _unpack(self) -> dict[str, bytes]:
        with zipfile.ZipFile(BytesIO(self.content)) as archive:
            parts = archive.infolist()
            xml = [part for part in parts if part.filename.endswith((".xml", ".rels"))]
            self._limit(
                sum(part.file_size for part in parts) / _MB, MAX_UNPACKED_MB, _("MB unpacked")
            )
            self._limit(sum(part.file_size for part in xml) / _MB, MAX_XML_MB, _("MB of sheets"))
            return {part.filename: archive.read(part) for part in parts}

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
        elif _STRICT in self._parts.get(WORKBOOK, b""):
            message = _(
                "{file} is in the Strict Open XML format. Save it as a plain .xlsm or .xlsx.",
                file=self.name,
            )
        elif self.content.startswith(b"PK") and (not self._parts or WORKBOOK in self._parts):
            message = _(
                "{file} is cut short or damaged. Try a copy, or {file}.bak if there is one.",
                file=self.name,
            )
        else:
            message = _("{file} is not an .xlsm or .xlsx workbook.", file=self.name)
        return TableError(message)


def _links_of(part: str) -> str:
    folder, name = posixpath.split(part)
    return f"{folder}/_rels/{name}.rels"


def _cells_in(xml: bytes) -> int:
    areas = (Area.parse(f"sheet!{match[1].decode()}") for match in _COVERS.finditer(xml))
    covered = sum(abs(area.height * area.width) if area else MAX_CELLS + 1 for area in areas)
    return covered + _CELL.subn(b"", xml, count=MAX_CELLS + 1)[1]
