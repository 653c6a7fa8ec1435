"""Every screen that another can lead to, and what it needs besides the app.

`app.push(routes.race(app, lineup))` goes to one. mypy holds each such call to the types here, and
tests/game/ui/test_routes.py holds those types to the screen's own.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.ui.route import Route

if TYPE_CHECKING:
    from collections.abc import Callable
    from pathlib import Path

    from game.athletes.anxiety.squad import Squad
    from game.athletes.lab.thresholds import Assessment
    from game.coaching.drills import Drill
    from game.coaching.next_race import NextRace
    from game.coaching.plans import PlanResult
    from game.coaching.review import Review
    from game.meeting.segments import Segment
    from game.meets.career import Career
    from game.meets.career_folder import CareerFolder
    from game.meets.folder import MeetFolder
    from game.meets.meet import Meet, Slot
    from game.racing.lineup import Entrant, Start
    from game.racing.road_lineup import RoadLineup
    from game.readers.skipped import Skipped
    from game.readers.source import Source
    from game.rebuild.importing import RebuildableRace
    from game.recordings.ghost import Ghost
    from game.recordings.markings import Marking, Note
    from game.recordings.replay import Header, Replay
    from game.recordings.replay_file import AnyReplay
    from game.recordings.road_replay import RoadReplay
    from game.season.back_test import BackTest
    from game.season.page import Page
    from game.season.people import Person
    from game.season.squad import Member
    from game.season.timed_set import TimedSet
    from game.sport.exits import Cutoffs
    from game.sport.race import Race
    from game.ui.screen import RaceAgain, Screen
    from game.ui.widgets import Shortcut
    from game.video.marks import MarkedRace
    from game.video.video import Video

menu: Route[[]] = Route("menu:MenuScreen")
keys: Route[[]] = Route("key_settings:KeysScreen")
picture_and_sound: Route[[]] = Route("picture_and_sound:PictureAndSoundScreen")
backup: Route[[]] = Route("backup:BackupScreen")
restore_backup: Route[[Path]] = Route("backup:BackupScreen")
key_help: Route[[dict[str, list[Shortcut]]]] = Route("key_help:KeyHelpScreen")

# Racing
watch: Route[[]] = Route("watch:WatchScreen")
setup: Route[[]] = Route("setup:SetupScreen")
lanes: Route[[dict[int, Entrant], int]] = Route("lanes:LanesScreen")
race: Route[[Start]] = Route("race:RaceScreen")
practice: Route[[Start]] = Route("race:PracticeScreen")
guide: Route[[]] = Route("guide:GuideScreen")
relay_lesson: Route[[]] = Route("relay_lesson:RelayLessonScreen")
drills: Route[[]] = Route("drills:DrillsScreen")
drill: Route[[Drill, dict[str, int], Callable[[], None]]] = Route("drill:DrillScreen")
road_setup: Route[[]] = Route("road_setup:RoadSetupScreen")
road: Route[[RoadLineup]] = Route("road:RoadScreen")

# Meets and careers
meets: Route[[]] = Route("meets.saved:MeetsScreen")
meet_setup: Route[[]] = Route("meets.setup:MeetSetupScreen")
meet: Route[[MeetFolder]] = Route("meets.bracket:BracketScreen")
career_meet: Route[[MeetFolder]] = Route("meets.bracket:CareerBracketScreen")
meet_race: Route[[MeetFolder, Slot, bool]] = Route("meets.race:MeetRaceScreen")
podium: Route[[Meet, int]] = Route("meets.podium:PodiumScreen")
careers: Route[[]] = Route("meets.saved:CareersScreen")
career: Route[[CareerFolder]] = Route("meets.career:CareerScreen")
rivals: Route[[Career]] = Route("meets.rivals:RivalsScreen")

# Replays and coaching
library: Route[[]] = Route("library:LibraryScreen")
pick_replay: Route[[str, Callable[[Path], None]]] = Route("library:LibraryScreen")
replay: Route[[AnyReplay, Path]] = Route("open_file:replay_screen")
rink_replay: Route[[Replay, Path]] = Route("rink_replay:RinkReplayScreen")
rink_replay_of_lane: Route[[Path, int]] = Route("rink_replay:with_lane_selected")
road_replay: Route[[RoadReplay, Path]] = Route("road_replay:RoadReplayScreen")
race_ended: Route[[Replay, Path | None, RaceAgain | None, bool]] = Route(
    "rink_replay:RinkReplayScreen"
)
road_ended: Route[[RoadReplay, RaceAgain, bool]] = Route("road_replay:after_race")
note: Route[[Replay, Note, Callable[[list[Marking], list[Marking]], None]]] = Route(
    "note:NoteScreen"
)
branch: Route[[Replay, int, int]] = Route("branch:BranchScreen")
rerun: Route[[Replay, Path]] = Route("rerun:RerunScreen")
review: Route[[Replay, int, dict[int, Review], Callable[[int], None], Callable[[str], None]]] = (
    Route("review:ReviewScreen")
)
plan_setup: Route[[]] = Route("plan_setup:PlanSetupScreen")
relay_plan: Route[[]] = Route("relay_plan:RelayPlanSetupScreen")
plans: Route[[NextRace, list[PlanResult]]] = Route("plans:PlansScreen")

# Video, and the team meeting
videos: Route[[]] = Route("video.videos:VideosScreen")
video_marking: Route[[Video]] = Route("video.marking:MarkingScreen")
video_race: Route[[MarkedRace, Callable[[MarkedRace], None]]] = Route("video.race:RaceFactsScreen")
video_gun: Route[[Video, float, Callable[[float], None]]] = Route("video.gun:GunScreen")
playlists: Route[[]] = Route("meeting.playlists:PlaylistsScreen")
playlist: Route[[Path]] = Route("meeting.playlist:PlaylistScreen")
clip: Route[[Path, int]] = Route("meeting.clip:ClipScreen")
presentation: Route[[list[Segment], int]] = Route("meeting.presentation:PresentationScreen")

# The season
season: Route[[]] = Route("season.home:season")
# The bool says whether to show the invented races instead of the real ones.
season_athletes: Route[[bool]] = Route("season.lists:AthletesScreen")
season_races: Route[[bool]] = Route("season.lists:RacesScreen")
season_imports: Route[[bool]] = Route("season.lists:ImportsScreen")
season_questions: Route[[bool]] = Route("season.lists:QuestionsScreen")
similar_names: Route[[bool]] = Route("season.lists:SimilarNamesScreen")
scouting: Route[[bool]] = Route("season.scouting:scouting")
season_changes: Route[[]] = Route("season.lists:ChangesScreen")
sources: Route[[int]] = Route("season.sources:SourcesScreen")
same_race: Route[[int, int]] = Route("season.same_race:SameRaceScreen")
athlete_page: Route[[Page]] = Route("season.page:AthletePageScreen")
head_to_head: Route[[Page, Person]] = Route("season.head_to_head:HeadToHeadScreen")
back_test: Route[[dict[int, BackTest], bool]] = Route("season.back_test:BackTestScreen")
debrief: Route[[Race | Header, int | None, str, Callable[[int], None]]] = Route(
    "debrief:DebriefScreen"
)
season_debrief: Route[
    [Race, int | None, str, Callable[[int], None], Callable[[], None], Cutoffs]
] = Route("debrief:DebriefScreen")

# The squad and its training
squad_table: Route[[]] = Route("squad.table:SquadTableScreen")
trainees: Route[[]] = Route("squad.training:TraineesScreen")
training: Route[[Member]] = Route("squad.training:TrainingScreen")
# The bool says whether to ask first, if the sheet looks like a race's.
training_preview: Route[[Source, Path | None, bool]] = Route("squad.training_import:preview")
stopwatch_setup: Route[[]] = Route("squad.stopwatch_setup:StopwatchSetupScreen")
stopwatch: Route[[TimedSet]] = Route("squad.stopwatch:StopwatchScreen")
schedule: Route[[]] = Route("squad.schedule:ScheduleScreen")
ghost_race: Route[[Start, Ghost]] = Route("race:GhostRaceScreen")

# Other people's files
file: Route[[Path]] = Route("open_file:file_screen")
sheet: Route[[]] = Route("sheet:SheetScreen")
training_sheet: Route[[]] = Route("sheet:TrainingSheetScreen")
# The bool says whether to ask first, if the sheet looks like training.
sheet_preview: Route[[Source, Path | None, bool]] = Route("sheet_preview:sheet_preview")
sheet_import: Route[[Source, list[RebuildableRace | Skipped]]] = Route("sheet_import:ImportScreen")
result: Route[[Race]] = Route("result:ResultScreen")

# Athletes
athletes: Route[[]] = Route("lab.athletes:AthletesScreen")
profile: Route[[Path]] = Route("lab.profile:ProfileScreen")
entries: Route[[Path]] = Route("lab.entries:EntriesScreen")
questionnaire: Route[[Path]] = Route("lab.questionnaire:QuestionnaireScreen")
lab_file: Route[[Path, Path | None]] = Route("open_file:lab_file_screen")
squad: Route[[Squad, Path | None]] = Route("lab.squad:SquadScreen")
thresholds: Route[[list[Assessment], str, Path | None, float | None, Callable[[], Screen]]] = Route(
    "lab.thresholds:ThresholdsScreen"
)
