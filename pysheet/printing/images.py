"""Pages as pictures, for a blog or a sheet."""

from contextlib import closing
from io import BytesIO

from PIL import Image, ImageChops
from PIL.PngImagePlugin import PngInfo
from pypdfium2 import PdfDocument, PdfPage  # type: ignore[import-untyped]

from pysheet.printing.paper import MARGIN

PNG_WIDTH, GIF_WIDTH = 1600, 960
FRAME_MILLISECONDS, LAST_FRAME_MILLISECONDS = 1200, 5000


def _picture(page: PdfPage, width: int) -> Image.Image:
    rendered: Image.Image = page.render(scale=width / page.get_width()).to_pil()
    return rendered.convert("RGB").crop((0, 0, width, rendered.height))


def png(pdf: bytes, width: int = PNG_WIDTH, keywords: str = "") -> bytes:
    """The first page, less any blank paper between its text and its bottom margin."""
    with closing(PdfDocument(pdf)) as document:
        page, margin = _picture(document[0], width), MARGIN * width / document[0].get_width()
    foot = page.height - round(margin)
    if inked := ImageChops.invert(page.crop((0, 0, width, foot))).getbbox():
        end = min(inked[3] + width // 100, foot)
        page.paste(page.crop((0, foot, page.width, page.height)), (0, end))  # the credit
        page = page.crop((0, 0, page.width, end + page.height - foot))
    content, notes = BytesIO(), PngInfo()
    if keywords:
        notes.add_text("Keywords", keywords)
    page.save(content, "PNG", pnginfo=notes, compress_level=3)
    return content.getvalue()


def gif(pdf: bytes) -> bytes:
    """A frame for each page. It rests on the last before it begins again."""
    with closing(PdfDocument(pdf)) as document:
        first, *others = (
            _picture(page, GIF_WIDTH).quantize(
                method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE
            )
            for page in document
        )
    durations = [FRAME_MILLISECONDS] * len(others) + [LAST_FRAME_MILLISECONDS]
    content = BytesIO()
    first.save(content, "GIF", save_all=True, append_images=others, duration=durations, loop=0)
    return content.getvalue()
