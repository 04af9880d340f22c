import pypdfium2


def pages(pdf):
    """The text of each page, on one line."""
    texts = (page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf))
    return [" ".join(text.split()) for text in texts]
