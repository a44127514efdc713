"""Draws a stored picture."""

from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath


@lru_cache(maxsize=64)
def _decoded(picture: bytes, pixels: int) -> QImage:
    """Scaled here, since a painter shrinks coarsely."""
    image = QImage.fromData(picture)
    smooth = Qt.TransformationMode.SmoothTransformation
    return image if image.isNull() else image.scaledToWidth(pixels, smooth)


def draw_picture(painter: QPainter, rect: QRect, picture: bytes) -> None:
    outline = QPainterPath()
    outline.addRoundedRect(QRectF(rect), rect.width() / 10, rect.width() / 10)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
    pixels = max(1, painter.deviceTransform().mapRect(rect).width())
    painter.drawImage(rect, _decoded(picture, pixels))
    painter.restore()
