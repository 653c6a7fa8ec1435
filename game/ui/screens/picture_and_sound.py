"""The settings of the camera, the full screen and the sound. They take effect at once."""

from game.settings.camera_view import CameraView
from game.ui.app import App
from game.ui.parts.options import Option, OptionsScreen

CAMERAS = {
    CameraView.PACK: "the pack",
    CameraView.FOLLOW: "one skater",
    CameraView.RINK: "the whole rink",
}

NO_DEVICE = "No sound device was found. Films still get their sound."
SIZES = {False: "a window", True: "the full screen"}


class PictureAndSoundScreen(OptionsScreen):
    reused, start_caption = False, "Done"

    def __init__(self, app: App) -> None:
        speaker, label = app.speaker, app.keys.label
        volumes = {n / 10: f"{n / 10:.0%}" for n in range(1, 11)}
        volumes[speaker.volume] = f"{speaker.volume:.0%}"
        sound = {False: "on", True: "muted"}
        options = {
            "shot": Option("Camera", f"{label('view')} changes it in a race.", CAMERAS, app.shot),
            "full": Option("Show in", "F11 changes it anywhere.", SIZES, app.window.is_full),
            "muted": Option("Sound", f"{label('mute')} mutes it in a race.", sound, speaker.muted),
            "volume": Option("Volume", "", dict(sorted(volumes.items())), speaker.volume),
        }
        advice = "" if speaker.has_device else NO_DEVICE
        super().__init__(app, "Picture and sound", advice, options)

    def cycle(self, row: int, step: int) -> None:
        super().cycle(row, step)
        app, values = self.app, {name: option.value for name, option in self.options.items()}
        app.set_camera(values["shot"])
        if values["full"] != app.window.is_full:
            app.toggle_full_screen()
        if (values["volume"], values["muted"]) != (app.speaker.volume, app.speaker.muted):
            app.set_sound(values["volume"], values["muted"])
            app.speaker.play("ready")

    def lay_out(self) -> None:
        self.options["full"].value = self.app.window.is_full
        super().lay_out()
