"""Shows nights of the chronicle as text to read, with links to nights and episodes."""

from collections.abc import Iterable
from html import escape

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QFrame, QTextBrowser

from weregild.core.text import Span, Tone
from weregild.reports.chronicle.telling import Paragraph, Told
from weregild.ui.session import Session
from weregild.ui.theme import colour, font
from weregild.ui.widgets import paint


def link(page: str, subject: str, words: str) -> str:
    style = f"color:{colour('accent').name()}; font-weight:700; text-decoration:none"
    return f'<a href="{page}:{escape(subject)}" style="{style}">{escape(words)}</a>'


def words(text: str, tone: Tone = "plain") -> str:
    return paint.markup((Span(text, tone),))


def block(html: str) -> str:
    return f'<p dir="ltr" style="margin-top:0; margin-bottom:9px">{html}</p>'


def paragraph_html(paragraph: Paragraph, *, linked: bool = True) -> str:
    lead = words(f"{paragraph.lead}: ", "strong") * bool(paragraph.lead)
    if paragraph.episode and linked:
        lead = f"{link('episode', paragraph.episode, f'{paragraph.lead}:')} "
    text = words(paragraph.text, "harm" if paragraph.topic == "harm" else "plain")
    text = f"<i>{text}</i>" if paragraph.topic == "note" else text
    return block(lead + text + words(" (secret)", "muted") * paragraph.secret)


def found_html(told: Told) -> str:
    """One night among the results of a search."""
    title = link("chronicle", told.key, told.title) + words(f"  {told.when}", "muted")
    notes = (block(words("Notes: ", "strong") + words(x)) for x in told.notes.splitlines() if x)
    return "".join((block(f"<big>{title}</big>"), *map(paragraph_html, told.paragraphs), *notes))


class Reader(QTextBrowser):
    def __init__(self, session: Session, name: str, scale: float = 1) -> None:
        super().__init__(openLinks=False)
        self.setTabChangesFocus(True)
        self._session, self._html = session, ""
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setStyleSheet(
            "QTextBrowser { background: transparent; border: 1px solid transparent }"
            f"QTextBrowser:focus {{ border-color: {colour('accent').name()} }}"
        )
        self.setFont(font(scale))
        self.anchorClicked.connect(self._follow)

    def show_blocks(self, blocks: Iterable[str], otherwise: str) -> None:
        html = "".join(blocks) or block(words(otherwise, "muted"))
        if html != self._html:
            self._html = html
            self.setHtml(html)

    def _follow(self, url: QUrl) -> None:
        if url.scheme() == "episode":
            self._session.open_encounter(url.path())
            self._session.sent_to.emit("board", "")
        else:
            self._session.sent_to.emit(url.scheme(), url.path())
