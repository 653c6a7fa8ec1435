"""Turns a drag of the mouse into an arrow, a freehand line or a spotlight."""

import math
from enum import StrEnum

import numpy as np
import pygame

from game.recordings.markings import MAX_POINTS, Arrow, Drawing, Line, Spotlight
from game.ui.views.drawings import Canvas, draw_drawings

MIN_DRAG = 14  # px at 1280×720; a shorter drag is a click
POINT_SPACING = 5  # px between the points of a line
SNAP_DISTANCE = 1.0  # m


class Tool(StrEnum):
    ARROW = "arrows"
    LINE = "freehand lines"
    SPOTLIGHT = "spotlights"


class Pen:
    def __init__(self, tool: Tool = Tool.ARROW) -> None:
        self.tool = tool
        self.unit = 1.0
        self.canvas: Canvas | None = None
        self._path: list[tuple[int, int]] = []  # px

    @property
    def is_down(self) -> bool:
        return bool(self._path)

    def next_tool(self) -> str:
        """Switch to the next tool, and return a message that says so."""
        tools = list(Tool)
        self.tool = tools[(tools.index(self.tool) + 1) % len(tools)]
        return f"A drag now draws {self.tool}."

    def put_down(self, point: tuple[int, int], canvases: list[Canvas], unit: float) -> None:
        self.canvas = next((each for each in canvases if each.area.collidepoint(point)), None)
        self._path, self.unit = [point], unit

    def move(self, point: tuple[int, int]) -> None:
        if area := self.canvas and self.canvas.area:
            x, y = point
            point = min(max(x, area.left), area.right), min(max(y, area.top), area.bottom)
        if self._path and math.dist(point, self._path[-1]) >= POINT_SPACING:
            self._path.append(point)

    def lift(self, time: float) -> Drawing | None:
        """End the drag and return its drawing, or None if it was only a click."""
        drawing, self._path = self.drawing(time), []
        return drawing

    def drawing(self, time: float) -> Drawing | None:
        canvas, path = self.canvas, self._path
        if not (canvas and path) or max(math.dist(path[0], p) for p in path) < MIN_DRAG * self.unit:
            return None
        time, on_video = round(time, 2), canvas.is_video
        indices = np.linspace(0, len(path) - 1, min(len(path), MAX_POINTS)).round().astype(int)
        points = tuple(canvas.map.coordinates(path[n]) for n in indices)
        if self.tool == Tool.LINE:
            return Line(time=time, on_video=on_video, points=points)
        if points[0] == points[-1]:
            return None
        if self.tool == Tool.ARROW:
            return Arrow(time=time, on_video=on_video, start=points[0], end=points[-1])
        distances = {lane: math.dist(points[0], place) for lane, place in canvas.skaters().items()}
        near = (lane for lane in distances if distances[lane] < SNAP_DISTANCE)
        lane = min(near, key=distances.__getitem__, default=None)
        radius = round(math.dist(points[0], points[-1]), 2)
        return Spotlight(time=time, on_video=on_video, centre=points[0], radius=radius, lane=lane)

    def draw(self, surface: pygame.Surface, time: float) -> None:
        if self.canvas and (drawing := self.drawing(time)):
            draw_drawings(surface, self.canvas, self.unit, [drawing])
