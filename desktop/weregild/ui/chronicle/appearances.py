"""On a sheet: the game nights and episodes in which the character appears."""

from weregild.reports.chronicle.telling import Chronicler, played_on
from weregild.ui.chronicle.reader import Reader, block, link, words
from weregild.ui.session import Session


class Appearances(Reader):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Appearances")
        self.setMinimumHeight(160)

    def show_for(self, who: str) -> None:
        world = self._session.campaign.world
        chronicler, blocks = Chronicler(world), []
        for key, episodes in chronicler.appearances(who):
            names = (link("episode", e, world.episode(e).name) for e in episodes)
            day = words(f" {played_on(key)}", "muted")
            night = link("chronicle", key, chronicler.title(key)) + day
            blocks.append(block(words(" · ", "muted").join((night, *names))))
        self.show_blocks(blocks, "Not in the chronicle yet. Play puts a character there.")
