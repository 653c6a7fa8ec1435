"""The real window on SDL's dummy screen, driven by events."""

import pygame

from game.ui.app import App
from game.ui.scenes.menu import CHOICES, MenuScene
from game.ui.scenes.preview import PreviewScene
from game.ui.scenes.race import RaceScene
from game.ui.scenes.working import WorkingScene


class Window:
    def __init__(self, config):
        self.app = App(config)
        self.app.push(MenuScene(self.app))
        pygame.event.clear()

    @property
    def scene(self):
        return self.app.scenes[-1]

    def send(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, fields))

    def keys(self, *names):
        for name in names:
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                self.send(kind, key=pygame.key.key_code(name), mod=0, unicode="")
            self.settle()

    def choose(self, name):
        self.click(self.scene.buttons[[choice.name for choice in CHOICES].index(name)].rect.center)

    def click(self, place):
        self.app.widgets._update_mouse_position = lambda: None
        self.app.widgets.mouse_position = place
        self.app.frame(0)
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.send(kind, pos=place, button=1)
            self.app.frame(0)
        self.settle()

    def settle(self):
        self.app.frame(0)
        if self.app.scenes and isinstance(self.scene, WorkingScene):
            self.scene.preparing.exception()
            self.app.frame(0)
            self.settle()
        if self.app.scenes and isinstance(self.scene, PreviewScene) and self.scene.job:
            self.scene.job.exception()
            self.settle()
        if self.app.scenes and isinstance(self.scene, RaceScene):
            self.scene.preparing.exception()
            self.app.frame(0)

    def race(self, lineup):
        self.app.push(RaceScene(self.app, lineup))
        self.settle()
        return self.scene.race

    def wait(self, seconds, rate=4):
        for _ in range(round(seconds * rate)):
            self.app.frame(1 / rate)
