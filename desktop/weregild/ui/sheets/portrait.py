"""A sheet's portrait: its frame, and making one from a file that is picked or dropped."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import (
    QBuffer,
    QEvent,
    QIODevice,
    QObject,
    QRect,
    QSize,
    Qt,
    qInstallMessageHandler,
)
from PySide6.QtGui import QDropEvent, QImage, QImageReader, QImageWriter, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QFileDialog, QWidget

from weregild.core.commands.sheets import SetField
from weregild.core.errors import Refusal
from weregild.core.state.character import Character
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.exchange.reading import SUFFIXES
from weregild.service.portraits import set_portrait
from weregild.ui.session import Session
from weregild.ui.theme import sized
from weregild.ui.widgets import paint
from weregild.ui.widgets.forms import Pick, Picker, matching
from weregild.ui.widgets.picture import draw_picture

SIDE, MOST_MEGABYTES, MOST_MEGAPIXELS = 320, 20, 50
_FORMATS = (b"png", b"jpeg", b"webp", b"gif", b"bmp")
_FILES = "Pictures (*.png *.jpg *.jpeg *.webp *.gif *.bmp);;All files (*)"
# Dropped anywhere but on the frame, these are left for the window to open or import.
_IMPORTED = (".weregild", *SUFFIXES)
_DRAGGING = (QEvent.Type.DragEnter, QEvent.Type.DragMove, QEvent.Type.Drop)


def _read(path: Path) -> QImage:
    """Both limits are checked before anything is decoded."""
    name, reader = f"“{path.name}”", QImageReader(str(path))
    if not path.is_file():
        raise Refusal(f"{name} is not a file.")
    if path.stat().st_size > MOST_MEGABYTES * 1_000_000:
        raise Refusal(f"{name} is too large: a portrait’s file can be {MOST_MEGABYTES} MB at most.")
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    if reader.format().data() not in _FORMATS:
        unread = reader.error() == QImageReader.ImageReaderError.FileNotFoundError
        why = "cannot be opened" if unread else "is not a PNG, JPEG, WebP, GIF or BMP picture"
        raise Refusal(f"{name} {why}.")
    width, height = reader.size().width(), reader.size().height()
    if width * height > MOST_MEGAPIXELS * 1_000_000:
        raise Refusal(
            f"{name} is too large: it is {width:,} by {height:,} pixels, "
            f"and a portrait can have {MOST_MEGAPIXELS} million at most."
        )
    # Qt fills the rest of a JPEG that is cut short with grey, and says so only in its log.
    warnings: list[str] = []
    usual = qInstallMessageHandler(lambda _kind, _context, text: warnings.append(text))
    image = reader.read()
    qInstallMessageHandler(usual)
    if image.isNull() or any("premature end" in text.lower() for text in warnings):
        raise Refusal(f"{name} cannot be read as a picture. It may be damaged.")
    return image


def portrait_from(path: Path) -> bytes:
    """A small square. A tall picture keeps its upper part, where the face usually is."""
    image = _read(path)
    side = min(image.width(), image.height())
    image = image.copy(QRect((image.width() - side) // 2, (image.height() - side) // 5, side, side))
    if side > SIDE:
        image = image.scaledToWidth(SIDE, Qt.TransformationMode.SmoothTransformation)
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    # Painted on to a new image, so that none of the file's comments go with it.
    bare = QImage(image.size(), QImage.Format.Format_ARGB32)
    bare.fill(Qt.GlobalColor.transparent)
    with QPainter(bare) as painter:
        painter.drawImage(bare.rect(), image)
    QImageWriter(buffer, b"png" if image.hasAlphaChannel() else b"jpeg").write(bare)
    return bytes(buffer.data().data())


class Portrait(QAbstractButton):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._who = session, ""
        self.picture = b""
        self.setAccessibleName("Portrait")
        self.setToolTip("Portrait: click to pick a picture, or drop one on the sheet")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAcceptDrops(True)
        self.clicked.connect(self._offer)

    def catch_drops_on(self, sheet: QWidget) -> None:
        """Its fields too, which would otherwise take the file's name for text."""
        sheet.setAcceptDrops(True)
        for part in (sheet, *sheet.findChildren(QWidget)):
            if part.acceptDrops():
                part.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QDropEvent) and event.type() in _DRAGGING):
            return False
        files = (Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        path = next(files, None)
        if path is None or (watched is not self and path.suffix.casefold() in _IMPORTED):
            return False
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop:
            self.take(path)
        return True

    def show_character(self, character: Character) -> None:
        self._who = character.id
        self.picture = self._session.campaign.world.picture(character.sheet.portrait)
        self.setFixedSize(QSize(1, 1) * sized(68 if self.picture else 36))
        self.update()

    def picks(self) -> list[Pick]:
        removal = SetField(who=self._who, path=("portrait",), value="")
        remove = Pick("Remove the portrait", "", partial(self._session.do, removal, NO_ENCOUNTER))
        pick = Pick("Pick a portrait…", "Or drop a picture on the sheet", self._pick)
        return [pick, remove] if self.picture else [pick]

    def _offer(self) -> None:
        if self.picture:
            Picker(self._session.host, "Portrait", partial(matching, picks=self.picks()))
        else:
            self._pick()

    def _pick(self) -> None:
        folder = str(self._session.campaign.path.parent)
        if chosen := QFileDialog.getOpenFileName(self, "Pick a portrait", folder, _FILES)[0]:
            self.take(Path(chosen))

    def take(self, path: Path) -> None:
        campaign, who = self._session.campaign, self._who
        self._session.attempt(lambda: set_portrait(campaign, who, portrait_from(path)))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.picture:
                draw_picture(painter, self.rect(), self.picture)
                return
            # An empty frame, with a head and shoulders in it.
            unit = self.width() // 9
            paint.box(painter, self.rect(), None, "line")
            head = QRect(0, 2 * unit, 3 * unit, 3 * unit)
            shoulders = QRect(0, head.bottom() + 2, 5 * unit, 2 * unit)
            for part in (head, shoulders):
                part.moveLeft((self.width() - part.width()) // 2)
                paint.box(painter, part, "edge", radius=part.height() / 2)
