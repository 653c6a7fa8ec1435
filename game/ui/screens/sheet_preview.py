"""Reads a split sheet for the preview screen."""

from functools import partial
from pathlib import Path

from game.readers.positions import MEANINGS
from game.readers.sheets.columns import meanings_on_offer
from game.readers.skipped import Skipped, split_skipped
from game.readers.source import Source
from game.readers.training.telling_apart import why_it_looks_like_training
from game.rebuild.importing import races_in, results_of
from game.sport.remarks import sentence, sentences
from game.sport.sheet_remarks import sheet_remarks
from game.sport.words import counted
from game.support.memory import collector_paused
from game.ui import routes
from game.ui.app import App
from game.ui.parts.mix_up import mix_up_screen
from game.ui.parts.preview import Preview, PreviewScreen
from game.ui.parts.remarks import ListedRemark
from game.ui.screen import Screen


def sheet_preview(app: App, source: Source, path: Path | None, may_ask: bool) -> Screen:
    if may_ask and (why := why_it_looks_like_training(source)):
        return mix_up_screen(app, source, path, True, why)
    return PreviewScreen(app, source, path, partial(_preview, app), _meanings)


def _meanings() -> list[str]:
    return meanings_on_offer()


def _preview(app: App, source: Source) -> Preview:
    with collector_paused():
        sheet = races_in(source, app.config)
    found, skipped = split_skipped(sheet.races)
    first, results = sheet.races[0], sum(each.race is not None for each in skipped)
    counts = {"with splits": len(found), "with a result alone": results}
    counts["that cannot be read"] = len(skipped) - results
    summary = ", ".join(f"{count} {words}" for words, count in counts.items() if count)
    races = counted(len(sheet.races), "race")
    measured = any(column.meaning == "x" for column in sheet.columns)
    read, unread = results_of(sheet.races)
    remarks = [ListedRemark("skipped", each.id, each.reason) for each in unread]
    remarks += [ListedRemark(each.kind.severity, "", sentence(each)) for each in sheet.remarks]
    remarks += [
        ListedRemark(remark.kind.severity, which, sentence(remark))
        for remark, which in sheet_remarks(read)
    ]
    lines = [f"{remark}." for remark in sentences(first.race.remarks)] if first.race else []
    if len(remarks) > len(lines):
        warnings = sum(each.kind != "note" for each in remarks)
        among = f", with {counted(warnings, 'warning')}" if warnings else ""
        lines.insert(0, f"R lists the sheet's {counted(len(remarks), 'remark')}{among}.")
    lines[:0] = [question.words for question in sheet.questions[:2]]
    fault = ""
    has_splits = first.race and any(result.splits for result in first.race.results)
    if isinstance(first, Skipped) and (has_splits or not first.race):
        outcome = "gets no replay from this sheet" if first.race else "is left out"
        fault = f"{first.id} {outcome}: {first.reason}."
    return Preview(
        sheet.columns,
        list(MEANINGS) if measured else _meanings(),
        f"{races}: {summary}" if skipped else races,
        first.race,
        lines,
        fault,
        routes.sheet_import.deferred(app, source, sheet.races) if found or results else None,
        remarks,
        sheet.questions,
    )
