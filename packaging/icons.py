"""The icon in each system's format, with every size drawn afresh from the SVG."""

import struct
from pathlib import Path

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

import resources

SVG = resources.FOLDER / "icon.svg"
SIZES = (16, 24, 32, 48, 64, 128, 256)
_ICNS = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic13": 256, b"ic09": 512, b"ic14": 512, b"ic10": 1024}


def png(size: int, margin: float = 0) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    edge = size * margin
    with QPainter(image) as painter:
        QSvgRenderer(str(SVG)).render(painter, image.rect().toRectF().adjusted(edge, edge, -edge, -edge))
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def ico() -> bytes:
    pictures = [png(size) for size in SIZES]
    head, offset = struct.pack("<3H", 0, 1, len(SIZES)), 6 + 16 * len(SIZES)
    for size, picture in zip(SIZES, pictures, strict=True):
        head += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    return head + b"".join(pictures)


def icns() -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(body)) + body

    # The Dock's icons all stand this far in from their edges.
    return chunk(b"icns", b"".join(chunk(kind, png(size, margin=0.09)) for kind, size in _ICNS.items()))


def write(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "compline.ico").write_bytes(ico())
    (folder / "compline.icns").write_bytes(icns())
    (folder / "compline.svg").write_bytes(SVG.read_bytes())
    for size in SIZES:
        (folder / f"{size}.png").write_bytes(png(size))
