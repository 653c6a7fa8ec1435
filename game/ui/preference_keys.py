"""The keys of the stored preferences. Changing one would lose what users have stored under it."""

WINDOW_SIZE = "window"
LAST_FOLDER = "folder"
PLAYLIST = "playlist"  # the playlist to which clips are added
GUIDED = "guided"  # whether the guided race has been skated
CAMERA, VOLUME, MUTED = "camera", "volume", "muted"
