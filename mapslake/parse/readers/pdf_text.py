"""The words of a PDF's pages, line by line. PDFium reads them ten times faster than pdfminer."""

import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

import pypdfium2
from pypdfium2 import raw

from mapslake.parse.readers import limits
from mapslake.parse.readers.source import Source
from mapslake.registry.reading import expand_span

_PAGE_NUMBER = re.compile(r"(?i)(?:pag(?:\.|ina|e) ?|- )?\d{1,4}(?: ?(?:di|of|/) ?\d{1,4}| -)?")


@dataclass(slots=True)
class Word:
    text: str
    left: float
    right: float
    middle: float
    height: float
    run_left: float
    """Where its run of text starts: the order of runs holds even if one overflows the next."""


def choose_pages(source: Source, count: int) -> range:
    pages = expand_span(source.read.pages or "1-", count)
    if not pages or pages[-1] > count:
        raise source.error(f"it has {count} pages, but `read.pages` is {source.read.pages}.")
    if len(pages) > limits.MAX_PAGES:
        raise source.error(
            f"{len(pages):,} pages are over the limit of {limits.MAX_PAGES:,}. Set `read.pages`."
        )
    return pages


def read_lines(source: Source, spread: float = 0.35) -> Iterator[list[Word]]:
    """Yield each line but page numbers. A line takes in words within `spread` of their height."""
    has_text = False
    with closing(pypdfium2.PdfDocument(source.read_bytes())) as document:
        for number in choose_pages(source, len(document)):
            with closing(document[number - 1]) as page:
                lines = _group_lines(_read_words(page), spread)
            for n, line in enumerate(lines):
                has_text = True
                if 0 < n < len(lines) - 1 or not _PAGE_NUMBER.fullmatch(join_words(line)):
                    yield line
    if not has_text:
        raise source.error("it has no text. If it is a scan, set `read.engine: docling`.")


def join_words(words: list[Word]) -> str:
    return " ".join(word.text for word in sorted(words, key=lambda word: word.run_left))


def _group_lines(words: list[Word], spread: float) -> list[list[Word]]:
    lines: list[list[Word]] = []
    for word in sorted(words, key=lambda word: word.middle):
        if lines and word.middle - lines[-1][-1].middle <= spread * word.height:
            lines[-1].append(word)
        else:
            lines.append([word])
    return [sorted(line, key=lambda word: word.left) for line in lines]


def _read_words(page: pypdfium2.PdfPage) -> list[Word]:
    words: list[Word] = []
    is_apart = True
    for letter, left, right, top, bottom in _read_letters(page):
        if letter.isspace():
            is_apart = True
            continue
        middle, height = (top + bottom) / 2, bottom - top
        last = words[-1] if words else None
        gap = left - last.right if last else 0
        if not last or abs(middle - last.middle) > height / 4 or not -height / 3 < gap < height:
            words.append(Word(letter, left, right, middle, height, left))
        elif is_apart or gap > height / 4:
            words.append(Word(letter, left, right, middle, height, last.run_left))
        else:
            last.text, last.right = last.text + letter, right
        is_apart = False
    return words


def _read_letters(page: pypdfium2.PdfPage) -> Iterator[tuple[str, float, float, float, float]]:
    """Yield each letter with its left, right, top and bottom, as the page is shown."""
    x0, y0, x1, y1 = page.get_bbox()
    rotation, box = page.get_rotation(), raw.FS_RECTF()
    with closing(page.get_textpage()) as text:
        handle = text.raw
        for n in range(text.count_chars()):
            code = raw.FPDFText_GetUnicode(handle, n)
            letter = "-" if code == 2 else chr(code)  # PDFium's code for a hyphen that ends a line.
            raw.FPDFText_GetLooseCharBox(handle, n, box)
            if rotation == 0:
                yield letter, box.left - x0, box.right - x0, y1 - box.top, y1 - box.bottom
            elif rotation == 90:
                yield letter, box.bottom - y0, box.top - y0, box.left - x0, box.right - x0
            elif rotation == 180:
                yield letter, x1 - box.right, x1 - box.left, box.bottom - y0, box.top - y0
            else:
                yield letter, y1 - box.top, y1 - box.bottom, x1 - box.right, x1 - box.left
