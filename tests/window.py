"""The real window on SDL's dummy screen, driven by events."""

import pygame

from game.ui.app import App
from game.ui.screens.menu import MAIN, MenuScreen
from game.ui.screens.race import RaceScreen


class Window:
    def __init__(self, config):
        self.app = App(config)
        self.app.push(MenuScreen(self.app))
        pygame.event.clear()

    @property
    def screen(self):
        return self.app.screens[-1]

    def send(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, fields))

    def keys(self, *names):
        for name in names:
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                self.send(kind, key=pygame.key.key_code(name), mod=0, unicode="")
            self.settle()

    def choose(self, name):
        self.click(self.button(name).rect.center)

    def button(self, name):
        """The menu's button for `name`. The submenu that holds it is opened first."""
        if self.screen.columns is not MAIN:
            self.keys("escape")
        for n, item in enumerate(self.screen.items):
            if name in (each.name for each in getattr(item, "items", ())):
                self.click(self.screen.buttons[n].rect.center)
        return self.screen.buttons[[item.name for item in self.screen.items].index(name)]

    def cells(self, row):
        return self.screen.cells(self.screen.items[row])

    def details(self, row):
        return self.screen.details(self.screen.items[row])

    def pick(self, label):
        """Pick the row of a list whose first cell is `label`."""
        labels = [self.cells(row)[0] for row in range(self.screen.count)]
        self.screen.pick(self.screen.items[labels.index(label)])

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
        while self.app.screens and self.screen.job:
            self.screen.job.wait()
            self.app.frame(0)

    def race(self, lineup):
        self.app.push(RaceScreen(self.app, lineup))
        self.settle()
        return self.screen.race

    def wait(self, seconds, rate=4):
        for _ in range(round(seconds * rate)):
            self.app.frame(1 / rate)
            if thinking := self.app.screens and getattr(self.screen, "thinking", None):
                thinking.result()

    def drop(self, path):
        self.send(pygame.DROPFILE, file=str(path))
        self.settle()

    def drag(self, first, *others):
        self.send(pygame.MOUSEBUTTONDOWN, pos=first, button=1)
        for place in others:
            self.send(pygame.MOUSEMOTION, pos=place, rel=(1, 1), buttons=(1, 0, 0))
        self.send(pygame.MOUSEBUTTONUP, pos=others[-1], button=1)
        self.settle()
