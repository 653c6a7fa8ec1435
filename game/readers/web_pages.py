"""A saved web page as a table: its tables' rows, and between them its headings as single cells.

Only the page's own text is read. No script is run, and nothing that it links to is opened."""

import email
import email.policy
import plistlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from game.readers.printed.tables import lines_of_text, table_of_lines
from game.readers.tables import MAX_CELL_LENGTH, MAX_COLUMNS, Table, rows_of, too_large
from game.support.errors import UserError

SUFFIXES = (".html", ".htm", ".xhtml", ".mht", ".mhtml", ".webarchive")
MAX_TAGS, MAX_DEPTH = 4_000_000, 1000

_BEGINS = re.compile(r"\s*<(?:[!?]|[a-z]+\d?[\s>/:])", re.IGNORECASE)
_HTML = re.compile(r"<(?:!doctype html|html|head|body|table|pre)[\s>]", re.IGNORECASE)
_ARCHIVE = re.compile(rb"(?im)^Content-Type: multipart/related")
_IGNORED_TAGS = {"script", "style", "template", "noscript", "title", "nav", "svg", "button"}
_IGNORED_TAGS |= {"sup", "s", "del", "strike"}  # a footnote's sign, and what is struck out
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "caption", "summary", "legend"}
_BLOCKS = {"heading", "p", "div", "li", "br", "hr", "section", "header", "footer", "dt", "dd"}
_BLOCKS |= {"option"}
_ROLES = {"table": "table", "grid": "table", "row": "tr", "cell": "td", "gridcell": "td"}
_ROLES |= {"columnheader": "td", "rowheader": "td"}
_FOR_PHONES = re.compile(r"d-(?:sm|md|lg)-none|visible-xs|(?:sm|md|lg):hidden|mobile|short|narrow")
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)


def unpack_archive(content: bytes, source: str) -> bytes:
    """Extracts the page from a browser's single-file archive. Other content is returned as is."""
    try:
        if content.startswith(b"bplist"):
            return bytes(plistlib.loads(content)["WebMainResource"]["WebResourceData"])
        if _ARCHIVE.search(content[:2000]):
            parts = email.message_from_bytes(content, policy=email.policy.compat32).walk()
            pages = [part for part in parts if part.get_content_type() == "text/html"]
            return b"\n".join(bytes(page.get_payload(decode=True)) for page in pages)
    except (ValueError, LookupError, TypeError, RecursionError, MemoryError, OverflowError):
        raise UserError(f"{source}: not a saved web page, or damaged") from None
    return content


def tables_in(text: str, source: str) -> list[Table] | None:
    """Returns None if the text is not a web page."""
    if not (_BEGINS.match(text) and _HTML.search(text)):
        return None
    from lxml import etree

    if text.count("<") > MAX_TAGS:
        raise UserError(f"{source}: past the limit of {MAX_TAGS:,} tags")
    page = _Page(source)
    parser = etree.HTMLParser(target=page, encoding="utf-8", no_network=True, huge_tree=True)
    # The library would stop at the end of the first of several pages.
    etree.fromstring(re.sub(r"(?i)</(?:html|body)\s*>", "", text).encode(), parser)
    if not any(len(cells) > 1 for cells in page.rows):
        raise UserError(
            f"{source}: the page holds no table. If a browser shows results on it, save it as a "
            "complete page, or copy them and paste them under Add races, Import"
        )
    return [Table("", rows_of(enumerate(page.rows, 1), source))]


@dataclass
class _OpenTable:
    cells: list[str] = field(default_factory=list)  # of the row so far
    above: list[str] = field(default_factory=list)  # the row before
    spanned: dict[int, int] = field(default_factory=dict)  # rows still to cover, by column
    span: tuple[int, int] | None = None  # columns and rows of the open cell


class _Page:
    """Receives the parser's tags and text as they come, so that no tree is kept in memory."""

    def __init__(self, source: str) -> None:
        self.source, self.rows = source, list[list[str]]()
        self.open: list[str] = []
        self.tables: list[_OpenTable] = []
        self.text: list[str] = []
        self.only_links = True  # whether `text` is all links, as a menu is and a title is not
        self.depth = dict.fromkeys(("unseen", "a", "heading", "pre"), 0)

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        tag = _ROLES.get(attributes.get("role", ""), "td" if tag == "th" else tag)
        hidden = "hidden" in attributes or _HIDDEN.search(attributes.get("style", ""))
        hidden = hidden or _FOR_PHONES.search(attributes.get("class", ""))
        unchosen = tag == "option" and "selected" not in attributes
        # A hidden block may be another round's tab, but a hidden span is a key to sort by.
        if tag in _IGNORED_TAGS or self.depth["unseen"] or unchosen or (hidden and tag == "span"):
            tag = "unseen"
        self.open.append(tag := "heading" if tag in _HEADINGS else tag)
        if len(self.open) > MAX_DEPTH:
            raise UserError(f"{self.source}: past the limit of {MAX_DEPTH:,} levels of nesting")
        if tag in ("table", "pre") or (tag in ("tr", "td") and not self._in_a_cell()):
            self._end_line()
        elif tag in _BLOCKS:
            self._break()
        if tag == "table":
            if self._in_a_cell():  # its title may stand in the cell above
                outer = self.tables[-1]
                above = outer.above[len(outer.cells) :][:1] if len(outer.above) > 1 else []
                if any(above):
                    self.rows.append(above)
            self.tables.append(_OpenTable())
        elif tag == "td" and self.tables:
            self.tables[-1].span = _count(attributes, "colspan"), _count(attributes, "rowspan")
        if tag in self.depth:
            self.depth[tag] += 1

    def end(self, _: str) -> None:
        tag = self.open.pop()
        if tag == "pre":
            lines = lines_of_text("".join(self.text))
            self.rows += [row.cells for row in table_of_lines(lines, self.source).rows]
            self.text = []
        elif tag == "td" and self._in_a_cell():
            self._end_cell(self.tables[-1])
        elif tag in ("tr", "table") and self.tables:
            self._end_row(self.tables.pop() if tag == "table" else self.tables[-1])
        elif tag != "br" and tag in _BLOCKS:
            self._break()
        if tag in self.depth:
            self.depth[tag] -= 1

    def data(self, text: str) -> None:
        if not self.depth["unseen"]:
            self.text.append(text)
            in_a_link = self.depth["a"] and not self.depth["heading"]
            if text.strip(" \t\r\n|·»>/\xa0") and not in_a_link:
                self.only_links = False

    def close(self) -> None:
        self._end_line()

    def _in_a_cell(self) -> bool:
        return bool(self.tables) and self.tables[-1].span is not None

    def _break(self) -> None:
        if self._in_a_cell() or self.depth["pre"]:
            self.text.append("\n" if self.depth["pre"] else "\0")
        else:
            self._end_line()

    def _end_line(self) -> None:
        if not self.only_links:
            lines = (" ".join(line.split()) for line in "".join(self.text).split("\0"))
            self.rows += [[line] for line in lines if 0 < len(line) <= MAX_CELL_LENGTH]
        self.text, self.only_links = [], True

    def _end_cell(self, table: _OpenTable) -> None:
        """Puts a merged cell's text in its first column and row, as a workbook does."""
        columns, rows = table.span or (1, 1)
        while table.spanned.get(len(table.cells)):
            table.cells.append("")
        text = " ".join("".join(self.text).replace("\0", " ").split())
        if rows > 1:
            first = len(table.cells)
            table.spanned |= dict.fromkeys(range(first, first + columns), rows)
        # A longer cell is the prose of a page that uses a table for its layout.
        table.cells += [text if len(text) <= MAX_CELL_LENGTH else "", *[""] * (columns - 1)]
        if len(table.cells) > MAX_COLUMNS:
            raise too_large(self.source)
        table.span, self.text, self.only_links = None, [], True

    def _end_row(self, table: _OpenTable) -> None:
        while table.cells and not table.cells[-1]:
            table.cells.pop()
        if table.cells:
            self.rows.append(table.cells)
        table.above, table.cells = table.cells, []
        table.spanned = {column: rows - 1 for column, rows in table.spanned.items() if rows > 1}


def _count(attributes: Mapping[str, str], name: str) -> int:
    """Reads a colspan or a rowspan, capped since pages write 999 to mean all the columns."""
    found = re.match(r"\s*([1-9][0-9]{0,3})", attributes.get(name, ""))
    return min(int(found[1]), 100) if found else 1
