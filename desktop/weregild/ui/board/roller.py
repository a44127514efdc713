"""Dice typed into Ctrl+K."""

from functools import partial

from weregild.core.commands.roller import RollDice, read_dice
from weregild.core.errors import Refusal
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.core.text import plain
from weregild.ui.session import Session
from weregild.ui.widgets.forms import Pick

_SECRETLY = {"secret", "secretly", "hidden"}


def dice_picks(session: Session, text: str) -> list[Pick]:
    """For “2d6+1”, which may be followed by what it is for and by “secret”."""
    words = text.split()
    words = words[1:] if words[1:] and words[0].casefold() == "roll" else words
    secret = bool(words) and words[-1].casefold() in _SECRETLY
    if secret:
        words = words[: -2 if words[-2:-1] == ["in"] else -1]
    fault = ""
    for length in range(len(words), 0, -1):
        typed, reason = " ".join(words[:length]), " ".join(words[length:]).removeprefix("for ")
        # “2d6 + x” is a slip, and “feat or contest” is the start of a command.
        if reason and not (reason[0].isalpha() and any(map(str.isdigit, typed.replace("%", "0")))):
            continue
        try:
            dice = read_dice(session.campaign.world, typed)
        except Refusal as refusal:
            fault = str(refusal)
            continue
        if dice:
            label = f"Roll {dice.label}{f' for {reason}' * bool(reason)}"
            command = RollDice(dice=typed, reason=reason)
            openly = Pick(label, "The players may see it", partial(_roll, session, command))
            hiding = partial(_roll, session, command.model_copy(update={"secret": True}))
            secretly = Pick(f"{label} in secret", "Only your log shows it", hiding)
            return [secretly, openly] if secret else [openly, secretly]
    return [Pick(fault, "", partial(session.noticed.emit, fault, True))] * bool(fault)


def _roll(session: Session, command: RollDice) -> None:
    """It goes in the log of what is running, or of what is prepared if that is on show."""
    stage = session.scene.episode.stage if session.encounter else "finished"
    on_show = stage == "prepared" and session.campaign.bookmark("page") == "board"
    where = session.encounter if stage == "running" or on_show else NO_ENCOUNTER
    if outcome := session.do(command, where):
        session.noticed.emit(plain(outcome.lines[0].spans), False)
