"""Singing one of the Company's songs, to shake off Weariness."""

from weregild.core.asking.questions import Choice, Option
from weregild.core.errors import Refusal
from weregild.games.tor.rules.character import TorCharacter, TorTable
from weregild.games.tor.rules.combat.engagement import heroes_at_hand
from weregild.games.tor.rules.company.record import SONG_KINDS, Song, alter_company, company_of
from weregild.games.tor.rules.rolls import roll_ability


def _objection(table: TorTable, song: Song) -> str:
    if song.sung:
        return f"“{song.name}” has been sung since the last Fellowship Phase"
    wrong = song.venture != table.episode.kind
    return f"“{song.name}” is a {SONG_KINDS[song.venture]}, for a {song.venture}" * wrong


def sing(table: TorTable) -> None:
    """Each hero who passes a Song roll ignores Weariness until the episode ends."""
    songs = company_of(table).songs
    if not songs:
        raise Refusal("The Company has no songs. One is written in a Fellowship Phase.")
    if not (table.encounter_id and table.episode.stage == "running"):
        raise Refusal("A song is sung during a fight, a journey or a council.")
    singers = [h for h in heroes_at_hand(table) if h.of_the_party and not h.barred("act")]
    if not singers:
        raise Refusal("No hero is fit to sing.")
    options = [
        Option(n, str(n), song.name, forbidden=_objection(table, song))
        for n, song in enumerate(songs)
    ]
    if none_fits := all(option.forbidden for option in options):
        options = [Option(o.value, o.id, o.label, o.forbidden) for o in options]
    usual = next(option.id for option in options if not option.forbidden)
    place = table.choose(None, "song", Choice("Which song?", tuple(options), usual))
    if none_fits:
        table.insist(_objection(table, songs[place]))
    sung = songs[place].model_copy(update={"sung": True})
    alter_company(table, songs=(*songs[:place], sung, *songs[place + 1 :]))
    table.log("song_sung", name=sung.name)

    def join_in(hero: TorCharacter) -> None:
        if roll_ability(table, hero, "Song").outcome.success:
            hero.fight.heartened = True
            table.log("heartened", hero)

    table.for_each(singers, join_in)
