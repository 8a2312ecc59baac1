"""Finds a picture's lines, turns them upright and reads them."""

from statistics import median
from typing import NamedTuple

import cv2
import numpy as np
from rapidocr.utils.process_img import get_rotate_crop_image

from plagdet.reading.ocr.networks import (
    LINE_HEIGHT,
    Corners,
    Pixels,
    Reading,
    find_lines,
    read_line,
)

SURE = 0.9
"""The confidence of a line with few slips or none."""

_FIRST_LOOK, _CLOSEST_LOOK = 700_000, 3_000_000  # in pixels
_LOWEST_LINE = 13  # in pixels: lower lines are missed, or run together
_PITCH = 14  # pixels to a letter. With fewer than 12, double letters merge.
_ROOMY = 2.2  # a stretch at which any font has enough
_SAMPLES, _SAMPLE_LENGTH = 3, 9
_END_MARGIN = 0.25  # of a line's height
_MOST_LINES = 400


class FoundLine(NamedTuple):
    text: str
    confidence: float
    corners: Corners
    length: float
    """In multiples of its height."""


def read_lines(pixels: Pixels) -> list[FoundLine]:
    """The lines, with their corners on the page as it stands upright."""
    corners = _find(pixels)
    if _width(corners).sum() < _height(corners).sum():  # on its side
        pixels = np.ascontiguousarray(np.rot90(pixels))
        corners = _find(pixels)
    if not len(corners):
        return []
    corners = corners[np.argsort(-_width(corners))[:_MOST_LINES]]
    crops = [_levelled(get_rotate_crop_image(pixels, _widened(line))) for line in corners]
    confidence, pitch = _sample(crops)
    if confidence < SURE:
        turned = [np.ascontiguousarray(crop[::-1, ::-1]) for crop in crops]
        if (other := _sample(turned))[0] > confidence:
            crops, corners, pitch = turned, -np.roll(corners, 2, axis=1), other[1]
    return [
        FoundLine(*_read(crop, pitch), line, crop.shape[1] / crop.shape[0])
        for crop, line in zip(crops, corners, strict=True)
    ]


def _find(pixels: Pixels) -> Corners:
    """A coarse look is enough for all but small print."""
    first, closest = (min((area / pixels.size) ** 0.5, 2) for area in (_FIRST_LOOK, _CLOSEST_LOOK))
    corners = find_lines(pixels, first)
    lowest = np.minimum(_width(corners), _height(corners))
    if len(corners) and (seen := float(np.median(lowest)) * first) < _LOWEST_LINE:
        return find_lines(pixels, min(first * 1.3 * _LOWEST_LINE / seen, closest))
    return corners


def _width(corners: Corners) -> Corners:
    return np.linalg.norm(corners[:, 1] - corners[:, 0], axis=1)


def _height(corners: Corners) -> Corners:
    return np.linalg.norm(corners[:, 3] - corners[:, 0], axis=1)


def _widened(line: Corners) -> Corners:
    """A closing full stop or quotation mark may lie just outside."""
    along, down = line[1] - line[0], line[3] - line[0]
    step = along * (_END_MARGIN * np.linalg.norm(down) / np.linalg.norm(along))
    return (line + np.outer([-1, 1, 1, -1], step)).astype(np.float32)


def _levelled(crop: Pixels) -> Pixels:
    """A line from a dim corner gets the contrast of the rest."""
    return np.asarray(cv2.normalize(crop, crop, 0, 255, cv2.NORM_MINMAX), np.uint8)


def _sample(crops: list[Pixels]) -> tuple[float, float]:
    """From the start of the longest lines: the confidence, and a letter's width in pixels."""
    starts = [crop[:, : _SAMPLE_LENGTH * crop.shape[0]] for crop in crops[:_SAMPLES]]
    readings = [read_line(start, round(_ROOMY * _unstretched(start))) for start in starts]
    letters = sum(len(reading.text) for reading in readings)
    pitch = sum(start.shape[1] for start in starts) / max(letters, 1)
    return median(reading.confidence for reading in readings), pitch


def _read(crop: Pixels, pitch: float) -> Reading:
    """As narrow as the page's font allows. A line in a smaller font is read again."""
    least, most = _unstretched(crop), _ROOMY * _unstretched(crop)
    width = min(max(crop.shape[1] / pitch * _PITCH, least), most)
    reading = read_line(crop, round(width))
    crowded = len(reading.text) * (_PITCH - 2) > width
    if (crowded or reading.confidence < SURE) and 1.2 * width < most:
        again = read_line(crop, round(min(1.4 * width, most)))
        return again if again.confidence > reading.confidence else reading
    return reading


def _unstretched(crop: Pixels) -> float:
    return crop.shape[1] * LINE_HEIGHT / crop.shape[0]
