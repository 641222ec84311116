"""Whole upright pictures: that of an image file, or single frames of a video."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from touchline.errors import InvalidArgumentError
from touchline.media.frames import TIME_SLACK, FrameReader
from touchline.media.pictures import Pictures
from touchline.media.source import Source
from touchline.timeline import Span

MAX_MEGAPIXELS = 80

_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF")
_ANIMATED = ("PNG", "WEBP")  # the further pictures in a JPEG or TIFF are only previews or pages


def read_picture(source: Source) -> Pictures | None:
    """A still picture at its own size, or None if the file's content is left to FFmpeg."""
    too_large = InvalidArgumentError(
        f"{source.name} has over {MAX_MEGAPIXELS} megapixels, which is the limit; scale it down."
    )
    with source.open() as file:
        if file.read(12)[4:] in (b"ftypheic", b"ftypheix"):  # FFmpeg would give one tile of it
            raise InvalidArgumentError(f"{source.name} is a HEIC picture; export it as a JPEG.")
        try:
            with Image.open(file, formats=_FORMATS) as image:
                if image.width * image.height > MAX_MEGAPIXELS * 1e6:
                    raise too_large
                if image.format in _ANIMATED and getattr(image, "is_animated", False):
                    raise InvalidArgumentError(
                        f"{source.name} is an animated {image.format}; export it as a GIF or MP4."
                    )
                return _rgb(ImageOps.exif_transpose(image))
        except UnidentifiedImageError:
            return None
        except Image.DecompressionBombError:
            raise too_large from None
        except (OSError, SyntaxError, TypeError, ValueError) as error:
            raise InvalidArgumentError(
                f"{source.name} is damaged or cut short; export the picture again."
            ) from error


def _rgb(image: Image.Image) -> Pictures:
    if image.mode.startswith(("I", "F")):  # deep grey, whose levels Pillow would clip at 255
        levels = np.nan_to_num(np.asarray(image, np.float32))
        white = 0xFFFF if image.mode.startswith("I;16") else max(levels.max(), 1)
        image = Image.fromarray(np.rint(levels.clip(min=0) / white * 255).astype(np.uint8))
    return np.asarray(image.convert("RGB"))


class FrameFinder(FrameReader):
    """Also tells when the frames start, from their packets and without decoding them."""

    def starts(self, span: Span) -> list[float]:
        """Of the frames that start in `span`, or else of the one that is held throughout it."""
        times = []
        for packet in self._packets_from(span.start):
            if packet.dts is not None and self._time(packet.dts) >= span.end:
                break
            if packet.pts is not None and not packet.is_discard:
                times.append(self._time(packet.pts))
        shown = sorted({max(t, 0.0) for t in times if -TIME_SLACK < t < span.end - TIME_SLACK})
        return shown[bisect_left(shown, span.start - TIME_SLACK) :] or shown[-1:]

    def pictures(self, times: Sequence[float]) -> Iterator[tuple[float, Pictures]]:
        """The frames that start at the rising `times`, less any that are damaged."""
        for time, frame in self.read([Span(time, time + 2 * TIME_SLACK) for time in times]):
            stored = np.asarray(frame.to_ndarray(format="rgb24"), np.uint8)
            yield time, np.rot90(stored, self._info.rotation // 90)
