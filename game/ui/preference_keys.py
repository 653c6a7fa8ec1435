"""Names in the user's stored preferences. To change one is to lose what users have stored."""

WINDOW_SIZE = "window"
LAST_FOLDER = "folder"
PLAYLIST = "playlist"  # to which a key adds clips
GUIDED = "guided"  # whether the guided race has been skated
CAMERA, VOLUME, MUTED = "camera", "volume", "muted"
