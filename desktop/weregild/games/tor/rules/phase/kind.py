"""One pass through a Fellowship Phase: points, Hope and Shadow, undertakings, and its weeks."""

from weregild.core.asking.questions import Choice, Option
from weregild.core.commands.downtime import PassTime
from weregild.core.episodes.downtime import at_leisure
from weregild.core.episodes.kind import Billing, EpisodeKind
from weregild.core.errors import Refusal
from weregild.core.state.calendar import Date
from weregild.core.state.character import Character
from weregild.core.state.reckoning import Reckoning
from weregild.core.state.records import Episode, Sheet
from weregild.core.state.world import World
from weregild.core.text import DAY
from weregild.core.traits.pools import refill
from weregild.games.tor.rules.character import TorCharacter, TorTable
from weregild.games.tor.rules.combat.engagement import TorScene
from weregild.games.tor.rules.company import eye
from weregild.games.tor.rules.company.record import alter_company, company_of
from weregild.games.tor.rules.downtime import experience, owed, rest
from weregild.games.tor.rules.harm.madness import bout_of_madness
from weregild.games.tor.rules.phase import gifts, spirits, undertakings
from weregild.games.tor.rules.phase.record import FellowshipPhase, heroes_in, phase_of
from weregild.games.tor.rules.records import MOST_YEARS, TorSheet
from weregild.games.tor.rules.rulebook import Rulebook

_NEXT = {"points": "Hope and Shadow", "undertakings": "Undertakings", "weeks": "The weeks pass"}


def days_left_in_year(world: World) -> int | None:
    """None while the campaign has no date, or only counts days."""
    now, reckoning = world.calendar().now, Reckoning.of(world)
    if not (now and reckoning.season(now)):
        return None
    return reckoning.between(now._replace(second=0), Date(now.year + 1, 0, 0)) // DAY


def _yule_is_due(world: World) -> bool:
    """In the last weeks of the year, or with no calendar, by how many Phases there have been."""
    rules, now = Rulebook.of(world).phase, world.calendar().now
    if now and (left := days_left_in_year(world)) is not None:
        return left <= rules.most_days and Reckoning.of(world).season(now) == "winter"
    since = 0
    for held in world.episodes().values():
        if isinstance(held, FellowshipPhase) and held.stage != "prepared":
            since = 0 if held.yule else since + 1
    return since + 1 >= rules.phases_a_year


def _heroes(table: TorTable) -> list[TorCharacter]:
    if not (heroes := heroes_in(table)):
        raise Refusal("No hero is here for the Fellowship Phase.")
    return [at_leisure(table, hero.id) for hero in heroes]


def _reckon_with_shadow(table: TorTable, hero: TorCharacter) -> None:
    options = (
        Option("madness", "madness", "A bout of madness", "Clears Shadow, for a Flaw"),
        Option("retire", "retire", "The hero retires", "The sheet is archived"),
        Option("stay", "stay", "Neither", forbidden="a hero at maximum Shadow must retire"),
    )
    title = f"{hero.name} ends the adventure with Shadow at its maximum"
    chosen = table.choose(None, f"{hero.id}/reckoning", Choice(title, options, "madness"))
    if chosen == "madness":
        bout_of_madness(table, hero)
        hero.state.shadow = 0
    elif chosen == "retire":
        table.log("retires", hero)
        hero.fight.standing = "bench"
        hero.rewrite(hero.sheet.model_copy(update={"archived": True}))


def _renew(table: TorTable) -> None:
    """What can be done once in each Adventuring Phase can be done again."""
    for member in table.members():
        refill(member, "phase")
    songs = tuple(song.model_copy(update={"sung": False}) for song in company_of(table).songs)
    alter_company(table, songs=songs)
    eye.alter_eye(table, risen=0)


def _pass_the_weeks(table: TorTable) -> None:
    """Everyone rests somewhere safe, however they spent their time before."""
    phase, company = phase_of(table), [member for member in table.members() if member.present]
    activities = [member.state.activity for member in company]
    for member in company:
        member.state.activity = rest.SAFE.id
    # Fatigue is set aside, to be told of once and not night by night.
    tired = [(m, m.state.fatigue, phase.days * rest.night_gains(m).fatigue) for m in company]
    tired = [(member, fatigue, min(fatigue, shed)) for member, fatigue, shed in tired if shed]
    for member, _, _ in tired:
        member.state.fatigue = 0
    PassTime(company=tuple(member.id for member in company), seconds=phase.days * DAY).run(table)
    table.beat += 1
    table.moment = f"After {phase.length}"
    for member, fatigue, shed in tired:
        member.state.fatigue = fatigue - shed
        table.log("loses_fatigue", member, points=shed, why="rest", left=fatigue - shed)
    for member, activity in zip(company, activities, strict=True):
        member.state.activity = activity
    if phase.yule:
        heroes = heroes_in(table)
        for hero in (hero for hero in heroes if hero.hero.age):
            hero.alter_hero(age=min(MOST_YEARS, hero.hero.age + 1))
        table.log("year_older", ages=[(hero, hero.hero.age) for hero in heroes])


class PhaseKind(EpisodeKind[TorCharacter]):
    record = FellowshipPhase
    noun = "Fellowship Phase"
    ends_conditions = True

    def prepare(self, table: TorTable) -> None:
        phase, world = phase_of(table), table.world
        phase.place, phase.yule = company_of(table).haven, _yule_is_due(world)
        to_new_year = (days_left_in_year(world) or 0) * phase.yule
        phase.days = max(Rulebook.of(world).phase.least_days, to_new_year)

    def afresh(self, old: Episode, new: Episode) -> None:
        assert isinstance(old, FellowshipPhase)
        assert isinstance(new, FellowshipPhase)
        new.days, new.yule, new.place = old.days, old.yule, old.place

    def start(self, table: TorTable) -> None:
        phase, rules, heroes = phase_of(table), Rulebook.of(table.world).phase, _heroes(table)
        if not rules.least_days <= phase.days <= rules.most_days:
            span = f"{rules.least_days} to {rules.most_days} days"
            table.insist(f"A Fellowship Phase lasts {span}, and this one {phase.length}")
        super().start(table)
        for hero in (hero for hero in heroes if hero.overshadowed):
            _reckon_with_shadow(table, hero)
        heroes = heroes_in(table)
        table.log("fellowship_phase", heroes=heroes, yule=phase.yule)
        if ended := company_of(table).undertaken:
            alter_company(table, undertaken=())
            table.log("undertakings_end", names=ended)
        _renew(table)
        for hero in heroes:
            hero.state.raised = ()
            if phase.yule:
                experience.award(table, hero, hero.hero.wits, 0, named=True)

    def next_label(self, scene: TorScene) -> str:
        return _NEXT.get(phase_of(scene).step, f"End the {self.noun}")

    def advance(self, table: TorTable) -> None:
        phase, heroes = phase_of(table), _heroes(table)
        table.moment = _NEXT.get(phase.step, "")
        if phase.step == "points":
            shed = spirits.ask_deeds(table) if any(hero.state.shadow for hero in heroes) else 0
            for hero in heroes:
                spirits.restore(table, hero, shed, yule=phase.yule)
            phase.step = "undertakings"
        elif phase.step == "undertakings":
            for due in undertakings.allowances(table):
                undertakings.choose(table, due)
            for hero in heroes:
                gifts.offer_gifts(table, hero, yule=phase.yule)
            phase.step = "weeks"
        else:
            if phase.step == "weeks":
                _pass_the_weeks(table)
            phase.step = "over"
            self.finish(table)

    def note_edit(self, table: TorTable, member: Character, before: Sheet) -> None:
        assert isinstance(member, TorCharacter)
        assert isinstance(before, TorSheet)
        for kind, name in owed.picked(table.world.traits, before, member.sheet):
            table.log("owed_picked", member, kind=kind, name=name)

    def finish(self, table: TorTable) -> None:
        _renew(table)
        super().finish(table)

    def outcome(self, scene: TorScene) -> str:
        phase = phase_of(scene)
        names = ", ".join(dict.fromkeys(one.name for one in phase.undertaken))
        setting = phase.setting if phase.step == "over" else "Ended before its weeks had passed"
        return f"{setting}." + f" Undertaken: {names}." * bool(names)

    def recap(self, scene: TorScene) -> str:
        return f"{phase_of(scene).setting}: {scene.episode.progress}."

    def on_screen(self, scene: TorScene) -> Billing:
        phase = phase_of(scene)
        above = f"{phase.name} · {phase.setting}"
        return Billing(phase.status, above, ", ".join(phase.undertakings_of("")))

    def role(self, scene: TorScene, character: Character) -> str:
        return ", ".join(phase_of(scene).undertakings_of(character.id))
