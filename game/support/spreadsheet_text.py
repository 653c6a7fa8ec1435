"""Escapes cells that a spreadsheet would run as formulas with an apostrophe, and undoes that."""

FORMULA_SIGNS = "=", "+", "-", "@"


def as_text(cell: str) -> str:
    cell = " ".join(cell.split())
    return f"'{cell}" if cell.startswith(FORMULA_SIGNS) else cell


def as_typed(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(FORMULA_SIGNS) else cell
