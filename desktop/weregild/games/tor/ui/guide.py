"""The guided start: culture, calling, ranks and war gear, then the first Reward and Virtue."""

from collections.abc import Callable, Sequence
from functools import partial
from textwrap import shorten

from PySide6.QtWidgets import QLayout, QWidget

from weregild.core.state.trait import Trait
from weregild.core.text import Span
from weregild.core.traits.description import describe
from weregild.games.tor.rules.downtime import owed
from weregild.games.tor.rules.downtime.creation import ENEMY_LORE, TorPlan
from weregild.games.tor.rules.figures import figures_in
from weregild.games.tor.rules.records import PROFICIENCIES, SKILLS, Armour, Weapon
from weregild.games.tor.rules.rulebook import UNARMED, Rulebook
from weregild.ui.session import Session
from weregild.ui.sheets.guide import Guide, hint
from weregild.ui.sheets.guide_parts import GEAR_HINT
from weregild.ui.sheets.layout import captioned, tile
from weregild.ui.theme import sized
from weregild.ui.widgets.basics import Button, column, heading, holder, row, scrolling
from weregild.ui.widgets.grid import Cell, Column, cell
from weregild.ui.widgets.ticks import Ticks


def _same(names: Sequence[str]) -> dict[str, str]:
    return {name: name for name in names}


class TorGuide(Guide[TorPlan]):
    rules: Rulebook

    def __init__(self, session: Session, made: Callable[[str], object]) -> None:
        super().__init__(session, made, TorPlan())
        self.lay_out(
            {
                "Culture": self._culture(),
                "Calling": self._calling(),
                "Skills and Proficiencies": self._ranks(),
                "War gear": self._gear(),
                "Reward, Virtue and means": self._gifts(),
            }
        )

    def _sets(self) -> dict[int, str]:
        sets = enumerate(self.plan.sets(self.rules), 1)
        found = {
            face: f"{face}: " + ", ".join(f"{key.capitalize()} {n}" for key, n in scores.items())
            for face, scores in sets
        }
        return found or {1: "None known: type the scores"}

    def _roll(self) -> None:
        self.fields["Attribute set"].setFocus()
        self.change(face=self.session.campaign.thrower.randint(1, 6), scores={})

    def _turn_to(self, culture: str) -> None:
        """What was picked from the old culture's lists goes with it."""
        plan, rules = self.plan, self.rules
        if culture != plan.folk(rules):
            gone = set(plan.custom(rules).favoured) - set(plan.called(rules).skills)
            kept = [name for name in plan.favoured if name not in gone]
            self.change(culture=culture, favoured=kept, features=(), living="")

    def _call(self, calling: str) -> None:
        plan, rules = self.plan, self.rules
        if calling != plan.calling:
            gone = set(plan.called(rules).skills) - set(plan.custom(rules).favoured)
            self.change(calling=calling, favoured=[n for n in plan.favoured if n not in gone])

    def _culture(self) -> QLayout:
        rules, naming = self.rules, self.naming("A few words")
        culture = self.choice(
            "Culture",
            lambda: _same([culture.name for culture in rules.cultures.rows]),
            lambda: self.plan.folk(rules),
            self._turn_to,
        )
        sets = self.choice(
            "Attribute set",
            self._sets,
            lambda: self.plan.face,
            lambda n: self.change(face=n, scores={}),
        )
        raised = self.choice(
            "Culture’s bonus",
            lambda: {key: key.capitalize() for key in SKILLS},
            lambda: self.plan.raised,
            lambda key: self.change(raised=key),
        )
        bonus = holder(captioned("Culture’s bonus to", raised))
        scores = {key: self.line(key.capitalize(), "scores", key, number=True) for key in SKILLS}
        age, blessings = self.line("Age", "age", number=True), hint("")
        age.setFixedWidth(sized(70))

        def show() -> None:
            inborn = figures_in(self.world, self.plan.sheet(self.world)).culture.traits
            known = filter(None, map(self.world.traits.get, inborn))
            about = (f"{t.name}. {t.about or describe(self.world, t)}" for t in known)
            blessings.setText("\n".join(about))
            bonus.setVisible(bool(self.plan.beginning(rules).raises))
            for key, score in self.plan.given_scores(rules).items():
                scores[key].setPlaceholderText(str(score))

        self.watch(show)
        roll = column(None, Button("Roll for it", self._roll))
        return column(
            naming,
            row(captioned("Culture", culture), captioned("Age", age), None, gap=12),
            row(captioned("Attribute set", sets), roll, bonus, None, gap=12),
            row(*(tile(key, field) for key, field in scores.items()), gap=0),
            hint(
                "Pick a set, or type the face of a real die. A score typed here replaces the set’s."
            ),
            captioned("Cultural blessing", blessings),
            None,
            gap=12,
        )

    def _ticks(self, name: str, field: str, offered: Callable[[], Sequence[str]]) -> QWidget:
        """A list that follows the culture or the calling, and is left out if they have none."""
        ticks = self.fields[name] = Ticks[str]({}, ())
        ticks.setAccessibleName(name)
        whole = holder(column(heading(name), ticks, gap=4))

        def flip(entry: str) -> None:
            self.change(**{field: sorted({*getattr(self.plan, field)} ^ {entry})})

        def show() -> None:
            ticks.offer(_same(offered()))
            ticks.show_ticked(getattr(self.plan, field))
            whole.setVisible(bool(offered()))

        ticks.flipped.connect(flip)
        self.watch(show)
        return whole

    def _calling(self) -> QLayout:
        rules = self.rules
        callings = {row.name: f"{row.name}: {', '.join(row.skills)}" for row in rules.callings.rows}
        calling = self.choice(
            "Calling",
            lambda: {"": "Choose later"} | callings,
            lambda: self.plan.calling,
            self._call,
        )
        kind = self.line("Enemy-lore of", "enemy")
        kind.setPlaceholderText("Such as Orcs")
        enemy, about = holder(captioned("Enemy-lore of", kind)), hint("")
        lists = row(
            self._ticks(
                "One Favoured by culture", "favoured", lambda: self.plan.custom(rules).favoured
            ),
            self._ticks(
                "Two Favoured by calling", "favoured", lambda: self.plan.called(rules).skills
            ),
            self._ticks(
                "Two Distinctive Features", "features", lambda: self.plan.custom(rules).features
            ),
            gap=16,
        )

        def show() -> None:
            its = self.plan.called(rules)
            enemy.setVisible(its.feature == ENEMY_LORE)
            about.setText(
                f"It adds the Feature {its.feature}. " * bool(its.feature)
                + f"Shadow Path: {its.path} ({', '.join(its.flaws)})." * bool(its.path)
                or "A calling gives two Favoured Skills, a Distinctive Feature and a Shadow Path."
            )

        self.watch(show)
        top = row(captioned("Calling", calling), enemy, None, gap=12)
        once = hint(f"{GEAR_HINT} A Skill that is in both lists counts for only one.")
        whole = column(top, about, lists, once, gap=12)
        whole.setStretchFactor(lists, 1)
        return whole

    def _rank_rows(self, names: Sequence[str], *, favours: bool) -> list[tuple[Cell, ...]]:
        plan, rows = self.plan, []
        ranks = plan.given_ranks(self.rules) | plan.ranks
        priced = plan.spent(self.rules) is not None
        for name in names:
            cost = plan.cost(self.rules, name) * priced
            paid = Span(f"  costs {cost}" * bool(cost), "warn")
            favoured = (cell(name in plan.favoured),) * favours
            rows.append((cell(name), cell(ranks[name], paid), *favoured))
        return rows

    def _edit(self, name: str, field: str, value: int | None) -> None:
        if field == "rank":
            self.put("ranks", name, value)
        else:
            self.change(favoured=sorted({*self.plan.favoured} ^ {name}))

    def _ranks(self) -> QLayout:
        rules = self.rules

        def ranks(title: str, names: Sequence[str], *more: Column) -> QLayout:
            columns = (Column(title, "name", "fixed"), Column("Rank", "rank", "number", 9), *more)
            rows = partial(self._rank_rows, names, favours=bool(more))
            return column(self.table(title, columns, rows, self._edit), None)

        favoured = Column("Fav.", "favoured", "tick", 3)
        skills = [
            ranks(f"{key.capitalize()} Skills", names, favoured) for key, names in SKILLS.items()
        ]
        first = self.choice(
            "Culture’s Proficiency",
            lambda: _same(self.plan.offered(rules)),
            lambda: self.plan.chosen(rules)[0],
            lambda name: self.change(first=name),
        )
        second = self.choice(
            "Other Proficiency",
            lambda: _same([p for p in PROFICIENCIES if p != self.plan.chosen(rules)[0]]),
            lambda: self.plan.chosen(rules)[1],
            lambda name: self.change(second=name),
        )
        making, about = rules.making, hint("")
        choices = column(
            captioned(f"Proficiency at {making.first_proficiency}", first),
            captioned(f"Proficiency at {making.second_proficiency}", second),
            None,
        )

        def show() -> None:
            skill, combat = (
                ", ".join(map(str, c)) for c in (making.skill_costs, making.proficiency_costs)
            )
            about.setText(
                "This culture’s starting ranks are not known here, so type them from your book."
                if self.plan.spent(rules) is None
                else f"Type a higher rank to spend points. From rank 1 up, a Skill costs {skill}, "
                f"and a Proficiency {combat}. Fav. marks a Favoured Skill."
            )

        self.watch(show)
        below = row(choices, ranks("Combat", PROFICIENCIES), column(about, None), gap=12)
        for number in range(3):
            below.setStretch(number, 1)
        return column(scrolling(column(row(*skills, gap=12), below, None, gap=18)))

    def _gear(self) -> QLayout:
        rules = self.rules
        weapons = {
            w.name: f"{w.proficiency} · Damage {w.damage} · Load {w.load}"
            for w in rules.weapons.rows
            if w.name != UNARMED
        }
        armour = {
            a.name: (f"Parry +{a.rating}" if a.kind == "shield" else f"{a.rating}d")
            + f" · Load {a.load}"
            for a in rules.armour.rows
        }
        lists = row(
            self.gear("Weapons", "weapons", weapons),
            self.gear("Armour and shields", "armour", armour),
            gap=16,
        )
        free = "A hero starts with a weapon for each Proficiency that has a rank."
        return column(lists, hint(f"{GEAR_HINT} {free}"))

    def _about(self, name: str, trait: Trait) -> str:
        return shorten(f"{name}: {trait.about or describe(self.world, trait)}", 90, placeholder="…")

    def _virtues(self) -> dict[str, str]:
        sheet = self.plan.model_copy(update={"virtue": ""}).sheet(self.world)
        known = {t.id: self._about(t.name, t) for t in owed.virtues(self.world, sheet)}
        return {"": "Choose later"} | known

    def _rewards(self) -> dict[tuple[str, str], str]:
        hero = self.plan.model_copy(update={"reward": ("", "")}).sheet(self.world).hero
        assert hero
        pieces: tuple[Weapon | Armour, ...] = (*hero.weapons, *hero.armour)
        known = {
            (trait.id, piece.name): self._about(f"{trait.name} {piece.name.lower()}", trait)
            for piece in pieces
            for trait in owed.rewards(self.world, piece)
        }
        return {("", ""): "Choose later" + " (it goes on war gear)" * (not known)} | known

    def _useful_item(self, place: int) -> QWidget:
        key, skills = str(place), sorted(name for names in SKILLS.values() for name in names)
        name = self.line(f"Useful item {key}", "items", key)
        name.setPlaceholderText("What it is, such as a coil of rope")
        skill = self.choice(
            f"Skill of useful item {key}",
            lambda: {"": "For which Skill?"} | _same(skills),
            lambda: self.plan.item_skills.get(key, ""),
            partial(self.put, "item_skills", key),
        )
        whole = holder(row(name, skill))
        self.watch(lambda: whole.setVisible(place <= self.plan.most_items(self.rules)))
        return whole

    def _gifts(self) -> QLayout:
        rules = self.rules
        reward = self.choice(
            "Reward", self._rewards, lambda: self.plan.reward, lambda it: self.change(reward=it)
        )
        virtue = self.choice(
            "Virtue", self._virtues, lambda: self.plan.virtue, lambda it: self.change(virtue=it)
        )
        livings = {row.name: f"{row.name}: {row.treasure} Treasure" for row in rules.livings.rows}
        living = self.choice(
            "Standard of Living",
            lambda: livings,
            lambda: self.plan.means(rules).name,
            lambda name: self.change(living=name),
        )
        on_foot = self.tick("Has no mount", "on_foot", lambda: self.plan.on_foot)
        mount = self.line("Mount’s name", "mount")
        mount.setPlaceholderText("The mount’s name")

        def show() -> None:
            affords = bool(self.plan.means(rules).vigour)
            on_foot.setVisible(affords)
            mount.setVisible(affords and not self.plan.on_foot)

        self.watch(show)
        most = max(r.items for r in rules.livings.rows) + max(r.items for r in rules.customs.rows)
        items = column(*map(self._useful_item, range(1, most + 1)), gap=4)
        later = "A Reward or Virtue left for later stays marked on the sheet until it is picked."
        whole = column(
            captioned("First Reward", reward),
            captioned("First Virtue", virtue),
            captioned("Standard of Living and mount", row(living, on_foot, mount, None, gap=12)),
            captioned("Useful items, each +1d on a Skill outside a fight", items),
            hint(later),
            None,
            gap=12,
        )
        return column(scrolling(whole))
