"""Who faces whom, and the limits on that and on Rearward."""

from weregild.core.episodes.downtime import at_large
from weregild.core.state.scene import Scene
from weregild.games.tor.rules.character import SEIZED, TorCharacter, TorTable
from weregild.games.tor.rules.oddities import SlipsBehind, hook
from weregild.games.tor.rules.records import STANCES

TorScene = Scene[TorCharacter]


def active(scene: TorScene, *, party: bool) -> list[TorCharacter]:
    return [f for f in scene.members() if f.of_the_party == party and not f.beaten]


def living_heroes(scene: TorScene) -> list[TorCharacter]:
    """The whole Company, wherever they are."""
    return [f for f in at_large(scene) if f.is_hero and not f.state.dead]


def heroes_at_hand(scene: TorScene) -> list[TorCharacter]:
    """Those of this encounter, or outside one, those whom no fight holds."""
    if scene.encounter_id:
        return [f for f in scene.members() if f.is_hero and f.present]
    return [f for f in living_heroes(scene) if not scene.world.running_fight_of(f.id)]


def engaged_with(scene: TorScene, character: TorCharacter) -> list[TorCharacter]:
    """A pairing lapses by itself when either of the two is out of the fight or Rearward."""
    if character.beaten or character.rearward:
        return []
    who, engaged, members = character.id, character.fight.engaged, scene.members()
    if character.of_the_party:
        return [f for f in members if who in f.fight.engaged and not (f.of_the_party or f.beaten)]
    return [
        f for f in members if f.id in engaged and f.of_the_party and not (f.beaten or f.rearward)
    ]


def in_close_combat(foe: TorCharacter) -> bool:
    """A foe whose hero has fallen or fled has still not stood back this round."""
    return not foe.of_the_party and bool(foe.fight.engaged)


def stance_rank(hero: TorCharacter) -> int:
    return STANCES.index(hero.fight.stance)


def sides(one: TorCharacter, other: TorCharacter) -> tuple[TorCharacter, TorCharacter]:
    """The member of the party, then the foe."""
    return (one, other) if one.of_the_party else (other, one)


def no_room(scene: TorScene, hero: TorCharacter, foe: TorCharacter) -> str:
    """Why these two cannot be paired, if they cannot."""
    limits = hero.rules.constants
    if hero.rearward:
        return f"{hero.name} is Rearward, out of reach"
    others = [other for other in engaged_with(scene, hero) if other is not foe]
    room = hero.rules.readings.room_round_a_hero
    if sum(3 if other.large else 2 for other in (*others, foe)) > room:
        return f"there is no room for another foe round {hero.name}"
    most = limits.heroes_on_a_large_foe if foe.large else limits.heroes_on_a_foe
    if len([other for other in engaged_with(scene, foe) if other is not hero]) >= most:
        return f"only {most} heroes can engage {foe.name}"
    return ""


def pair(hero: TorCharacter, foe: TorCharacter) -> None:
    if hero.id not in foe.fight.engaged:
        foe.fight.engaged += (hero.id,)


def unpair(hero: TorCharacter, foe: TorCharacter) -> None:
    foe.fight.engaged = tuple(who for who in foe.fight.engaged if who != hero.id)


def loosen_holds(table: TorTable) -> None:
    """Frees whoever was Seized by a foe that is now out of the fight."""
    for character in table.members():
        if not character.effect(SEIZED):
            continue
        holder = character.fight.held_by
        if holder not in table.encounter.members or table.character(holder).beaten:
            character.shed(SEIZED)
            table.log("let_go", character)


def rearward_barred(scene: TorScene, hero: TorCharacter) -> str:
    """Why this hero cannot be Rearward, given everyone else's stance."""
    limits = hero.rules.constants
    party = active(scene, party=True)
    foes = [foe for foe in active(scene, party=False) if not foe.fight.hidden]
    if len(foes) > limits.foes_per_hero_for_rearward * len(party):
        return f"{len(foes)} foes are too many for {len(party)} to keep anyone Rearward"
    behind = 1 + sum(other.rearward for other in party if other is not hero)
    sheltered = (hook(other, SlipsBehind) for other in party if other is hero or other.rearward)
    usual = limits.close_heroes_per_rearward
    needed = sum(min(usual, small.params.close) if small else usual for small in sheltered)
    if len(party) - behind < needed:
        return f"{behind} in Rearward needs {needed} in close stances"
    return ""


def pair_off(scene: TorScene) -> None:
    """Proposes pairings for whoever has none."""
    heroes = [hero for hero in active(scene, party=True) if not hero.rearward]
    standing = active(scene, party=False)
    foes = [foe for foe in standing if not foe.fight.hidden]
    for foe in standing:
        foe.fight.engaged = tuple(hero.id for hero in engaged_with(scene, foe))
    for hero in heroes:
        if not engaged_with(scene, hero):
            free = [foe for foe in foes if not no_room(scene, hero, foe)]
            if free:
                pair(hero, min(free, key=lambda foe: (len(foe.fight.engaged), foe.stands_back)))
    full: set[str] = set()
    # The large go first, or lesser foes would leave them no room.
    for foe in sorted(foes, key=lambda foe: not foe.large):
        if not foe.fight.engaged and not foe.stands_back and len(full) < len(heroes):
            free = [
                hero for hero in heroes if hero.id not in full and not no_room(scene, hero, foe)
            ]
            if free:
                pair(min(free, key=lambda hero: len(engaged_with(scene, hero))), foe)
            elif not foe.large:
                full.update(hero.id for hero in heroes)
