"""Saving things to files that the GM names."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from weregild.core.errors import Refusal, WeregildError
from weregild.exchange.character_json import export_json
from weregild.exchange.packs import export_pack, own_pack
from weregild.exchange.roster import spreadsheet
from weregild.service.recovery import copy_to, refuse_campaign
from weregild.ui.session import Session
from weregild.ui.shell import files

_KINDS = {
    ".json": "Weregild characters (*.json)",
    ".csv": "Roster (*.csv)",
    ".xlsx": "Spreadsheet (*.xlsx)",
    ".toml": "Weregild pack (*.toml)",
    files.SUFFIX: f"Campaigns (*{files.SUFFIX})",
}


def save_as(
    session: Session, name: str, suffixes: list[str], write: Callable[[Path], object]
) -> None:
    """Asks where, gives the file one of these suffixes, and tells the GM how it went."""
    usual = session.campaign.path.with_name(f"{files.stem_for(name) or 'Weregild'}{suffixes[0]}")
    kinds = ";;".join(_KINDS[suffix] for suffix in suffixes)
    chosen, kind = QFileDialog.getSaveFileName(session.host, f"Save {name}", str(usual), kinds)
    if not chosen:
        return
    path = Path(chosen)
    try:
        if path.suffix.casefold() not in suffixes:
            suffix = next((s for s in suffixes if _KINDS[s] == kind), suffixes[0])
            path = path.with_name(path.name + suffix)
            if path.exists():  # The dialog has not asked about replacing this one.
                raise Refusal(
                    f"“{path.name}” exists already. Pick it by its whole name to replace it."
                )
        refuse_campaign(path)
        write(path)
    except OSError as error:
        session.noticed.emit(f"“{path.name}” cannot be saved: {error.strerror}.", True)
    except WeregildError as error:
        session.noticed.emit(str(error), True)
    else:
        session.noticed.emit(f"Saved “{path.name}”.", False)


def everyone(session: Session) -> None:
    world = session.campaign.world

    def write(path: Path) -> None:
        whole = path.suffix.casefold() == ".json"
        path.write_bytes(export_json(world).encode() if whole else spreadsheet.write_csv(world))

    save_as(session, f"{session.campaign.path.stem} characters", [".json", ".csv"], write)


def character(session: Session, who: str, *, for_players: bool) -> None:
    world = session.campaign.world
    data = export_json(world, who, for_players=for_players).encode()
    name = world.sheet(who).name + " (whole)" * (not for_players)
    save_as(session, name, [".json"], lambda path: path.write_bytes(data))


def pack(session: Session) -> None:
    campaign = session.campaign
    if own_pack(campaign.world):
        name = f"{campaign.path.stem} pack"
        save_as(session, name, [".toml"], partial(export_pack, campaign.world))
    else:
        nothing = "You have no creatures, traits, gear or house rules of your own to export yet."
        session.noticed.emit(nothing, True)


def blank_roster(session: Session) -> None:
    def write(path: Path) -> None:
        path.write_bytes(spreadsheet.write_blank(session.campaign.world, path.suffix.casefold()))

    save_as(session, "Roster", [".xlsx", ".csv"], write)


def campaign_copy(session: Session) -> None:
    own = session.campaign.path
    save_as(session, f"{own.stem} copy", [files.SUFFIX], partial(copy_to, session.campaign))
