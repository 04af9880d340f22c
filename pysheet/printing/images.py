"""Pages as pictures, for a blog or a sheet."""

from collections.abc import Iterator
from contextlib import closing
from io import BytesIO

from PIL import Image, ImageChops
from PIL.PngImagePlugin import PngInfo
from pypdfium2 import PdfDocument  # type: ignore[import-untyped]

PNG_WIDTH, GIF_WIDTH = 1600, 960
FRAME_MILLISECONDS, LAST_FRAME_MILLISECONDS = 1200, 5000


def _pages(pdf: bytes, width: int) -> Iterator[Image.Image]:
    with closing(PdfDocument(pdf)) as document:
        for page in document:
            yield page.render(scale=width / page.get_width()).to_pil().convert("RGB")


def png(pdf: bytes, width: int = PNG_WIDTH, keywords: str = "") -> bytes:
    """The first page, less the blank paper at its foot."""
    page = next(_pages(pdf, width))
    if inked := ImageChops.invert(page).getbbox():
        _left, top, _right, bottom = inked
        page = page.crop((0, 0, page.width, min(bottom + top, page.height)))
    content, notes = BytesIO(), PngInfo()
    if keywords:
        notes.add_text("Keywords", keywords)
    page.save(content, "PNG", pnginfo=notes, compress_level=3)
    return content.getvalue()


def gif(pdf: bytes) -> bytes:
    """A frame for each page. It rests on the last before it begins again."""
    first, *others = (
        page.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
        for page in _pages(pdf, GIF_WIDTH)
    )
    durations = [FRAME_MILLISECONDS] * len(others) + [LAST_FRAME_MILLISECONDS]
    content = BytesIO()
    first.save(content, "GIF", save_all=True, append_images=others, duration=durations, loop=0)
    return content.getvalue()
