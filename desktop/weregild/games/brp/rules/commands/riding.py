"""Getting on and off a mount."""

from typing import ClassVar

from weregild.core.commands.board import OnCombatant
from weregild.core.episodes import mounts, turns
from weregild.core.errors import Refusal
from weregild.games.brp.rules.body import PRONE
from weregild.games.brp.rules.character import BrpCharacter, BrpTable


class Mount(OnCombatant, id="Mount"):
    """On its rider's own turn, either takes that turn."""

    caption: ClassVar[str] = "{} mounts or dismounts"

    def run(self, table: BrpTable) -> None:
        rider = table.living(self.who)
        if rider.fight.mounted:
            rider.fight.mounted = False
            table.log("dismounts", rider)
        else:
            mount = _pick_mount(table, rider)
            rider.shed(PRONE.kind, "dragged")
            mounts.seat(table, rider, mount)
            # A hero's own mount stays on the sheet while another is borrowed.
            own = mounts.mount_id(table.world, rider.sheet)
            if mount.sheet.kind == "foe" and (own is None or table.character(own).state.dead):
                rider.rewrite(rider.sheet.but(mount=mount.name))
            table.log("mounts", rider, mount)
        turns.finish_turn(table, rider)


def _pick_mount(table: BrpTable, rider: BrpCharacter) -> BrpCharacter:
    if rider.beaten or rider.fight.rider:
        raise Refusal(f"{rider.name} is in no state to ride.")
    ridden = {other.fight.mount for other in table.members() if other.astride}
    free = [a for a in table.allies_of(rider) if not (a.beaten or a.id in ridden or a.fight.mount)]
    own = mounts.mount_in(table, rider)
    if own in free:
        return own
    if not (beasts := [ally for ally in free if ally.is_beast]):
        raise Refusal(
            f"No beast on {rider.name}’s side is free to ride. Add one with Ctrl+K, or choose a "
            "mount on the sheet."
        )
    usual = min(beasts, key=lambda beast: beast.fight.rider is not None)
    return table.pick(f"What does {rider.name} ride?", beasts, usual, "mount")
