"""When backups are made, what they are said to hold, and going back to one."""

from pathlib import Path

from weregild.core.numbers import plural
from weregild.service.campaign import Campaign
from weregild.store import backups
from weregild.store.backups import Backup, backups_of, folder_of, save_copy

__all__ = ["Backup", "backups_of", "folder_of", "save_copy"]
_NAMED = 5


def holdings(campaign: Campaign) -> str:
    world = campaign.world
    heroes = [sheet.name for sheet in world.sheets().values() if sheet.kind == "hero"]
    encounters = world.encounters().values()
    parts = [
        ", ".join(heroes[:_NAMED]) + f" and {len(heroes) - _NAMED} more" * (len(heroes) > _NAMED)
    ]
    parts.append(plural(len(encounters), "encounter"))
    parts += [f"“{e.name}” in round {e.round}" for e in encounters if e.stage == "running"][-1:]
    if last := campaign.journal.undoable:
        parts.append(f"last: {last.label}")
    return " · ".join(part or "No heroes" for part in parts)


def back_up_on_opening(campaign: Campaign) -> None:
    """Unless nothing was saved since the last one."""
    newest = backups_of(campaign.path)[:1]
    if not newest or newest[0].made.timestamp() < campaign.path.stat().st_mtime:
        backups.back_up(campaign.path, "opening", holdings(campaign))


def prepare_restore(campaign: Campaign, backup: Backup) -> Path:
    """Checks the backup, and keeps the present state as one. Returns what `restore` needs."""
    with Campaign.open(backup.path, writing=False) as old:
        old.journal.check()
    # Set aside first, since the next backup may thin this one away.
    chosen = backup.path.with_name("chosen.partial")
    save_copy(backup.path, chosen)
    backups.back_up(campaign.path, "restore", holdings(campaign))
    return chosen


def restore(campaign: Path, chosen: Path) -> None:
    """The campaign must be closed."""
    backups.restore(campaign, chosen)
    chosen.unlink()
