"""Builds the ffmpeg filters that deinterlace, shrink, tone-map and rotate a video's frames."""

from game.video.probing import Hdr
from game.video.video import Video

BRIGHTEST = 5  # times reference white, about 1000 cd/m²; anything brighter is clipped
DEPTH = 14  # bits per channel during tone mapping
KNEE = 0.6  # share of white above which light is compressed, so that ice keeps its detail
GAMMA = 2.4  # of an ordinary video's display
DEINTERLACE_LEAD = 0.1  # s of earlier video that the deinterlacer needs for comparison

# From a signal between 0 and 1 to light, as in ITU-R BT.2100. It is 1 at the reference white of
# BT.2408, which is a signal of 0.75 in HLG, and 203 cd/m² in PQ.
_LIGHT: dict[Hdr, str] = {
    "HLG": "if(lt({0},0.5),{0}*{0}/3,(exp(({0}-0.559911)/0.178833)+0.284669)/12)/0.265",
    "PQ": "pow(max(pow({0},0.0126833)-0.835938,0)/(18.8516-18.6875*pow({0},0.0126833)),6.2774)"
    "*10000/203",
}
_CONTRAST: dict[Hdr, float] = {"HLG": 1.2, "PQ": 1.0}  # the power that a display raises that to
# From the primaries of BT.2020 to those of BT.709, in linear light.
_TO_709 = (
    "colorchannelmixer=rr=1.6605:rg=-0.5876:rb=-0.0728:gr=-0.1246:gg=1.1329:gb=-0.0083"
    ":br=-0.0182:bg=-0.1006:bb=1.1187"
)


def filters_for(video: Video, start: int, end: int) -> str:
    """Return the filters for the frames with timestamps from `start` to before `end`. For speed,
    other frames are dropped early, and the picture is shrunk before further work."""
    filters, orientation = [], video.orientation
    if video.field_gap:
        # The timestamps of fields are twice those of frames.
        before = (start - round(DEINTERLACE_LEAD / video.tick)) // 2
        filters += [f"trim=start_pts={before}", "yadif=mode=send_field:deint=all"]
    width, height = video.size[::-1] if orientation.transposed else video.size
    filters += [f"trim=start_pts={start}:end_pts={end}", f"scale={width}:{height}:flags=bilinear"]
    if video.hdr:
        filters += _tone_mapping(video.hdr)
    rotations = "transpose=cclock_flip", "hflip", "vflip"
    filters += [name for name, used in zip(rotations, orientation, strict=True) if used]
    return ",".join(filters)


def _tone_mapping(hdr: Hdr) -> list[str]:
    """Convert HDR with lookup tables, which every ffmpeg has and which are fast enough to play."""
    linear = f"{_LIGHT[hdr].format('ld(0)')}/{BRIGHTEST}"
    shown = f"st(0,pow({BRIGHTEST}*ld(0),{_CONTRAST[hdr]}))"
    shoulder = f"1-{(1 - KNEE) ** 2:g}/(ld(0)-{2 * KNEE - 1:g})"  # smooth at the knee
    encoded = f"{shown};pow(if(lt(ld(0),{KNEE}),ld(0),{shoulder}),1/{GAMMA})"
    return [f"format=gbrp{DEPTH}", _table(linear), _TO_709, _table(encoded)]


def _table(formula: str) -> str:
    """Return a lookup filter for a formula that maps `ld(0)` to a value, both from 0 to 1. ffmpeg
    evaluates it for all 16-bit values, so those that cannot occur are skipped."""
    top = 2**DEPTH - 1
    expression = f"if(gt(val,{top}),0,(st(0,val/{top});{formula})*{top}+0.5)"
    return "lutrgb=" + ":".join(f"{colour}='{expression}'" for colour in "rgb")
