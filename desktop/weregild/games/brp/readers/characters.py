"""Makes one character from what its block says."""

import re
from collections import defaultdict

from weregild.core.dice import Dice
from weregild.core.errors import Refusal
from weregild.core.numbers import half
from weregild.core.state.model import Fields
from weregild.core.state.trait import Holding
from weregild.core.validation import checked
from weregild.exchange.accounting import Account
from weregild.exchange.pasted_text import clipped, is_prose, titled, unique, whole
from weregild.exchange.reading import Flag, Reading
from weregild.exchange.roster.cells import squashed
from weregild.games.brp.readers.belongings import armour_of, gear_of
from weregild.games.brp.readers.gear import SKILL_ALIASES, Tables, Wielder, dice_of, percent
from weregild.games.brp.readers.patterns import (
    ATTRIBUTE,
    DICE,
    DIVIDED,
    LABELS,
    NAMED,
    NOTHING,
    SPAN,
    Fact,
    is_weapon,
    pattern,
    times_five,
)
from weregild.games.brp.rules import figures
from weregild.games.brp.rules.body import POWER
from weregild.games.brp.rules.records import (
    ATTRIBUTES,
    MAGIC,
    MOST,
    MOST_WEAPONS,
    Armour,
    Attribute,
    Attributes,
    BrpSheet,
    BrpState,
    Skill,
    Weapon,
)

_ABSENT = pattern(NOTHING)
_DICE = pattern(rf"(?<![\w.]){DICE}")
_LIST = re.compile(rf"{SPAN}(?: ?/ ?{SPAN})+")
_MEMBERS = re.compile(r"(?<![\d/])" + _LIST.pattern)
_OTHER_FORMS = pattern(rf" ?/ ?(?:{DICE}|{SPAN})")
_PLURAL = pattern(
    r"^[^,(]*(?:[^su]s|men|folk)(?: \(.*)?\W*$| and |\b(?:x ?\d|two|three|four)\b|\(\d\)"
)


def _by_location(facts: list[Fact], text: str) -> bool:
    """Whether so many hit points are too few to be one whole body's each."""
    points = [int(number[:9]) for number in re.findall(r"\d+", text)]
    bulk = [int(f.text[:9]) for f in facts if f.key in ("CON", "SIZ") and f.text.isdecimal()]
    return len(points) > 2 and max(points) * 3 <= 2 * (sum(bulk) / len(bulk) if bulk else 10.5)


def group_size(facts: list[Fact]) -> int:
    """Under a name in the singular, a pair of figures is two forms, or what is left of so many."""
    lists = [f for f in facts if f.key in (*ATTRIBUTES, "HP") and _LIST.fullmatch(f.text)]
    sizes = (
        f.text.count("/") + 1 for f in lists if f.key != "HP" or not _by_location(facts, f.text)
    )
    size = max(sizes, default=1)
    plural = any(fact.key == "name" and _PLURAL.search(fact.text) for fact in facts)
    only_points = all(fact.key == "HP" for fact in lists)
    return size if plural or (size > 2 and not (only_points and size > 5)) else 1


def singular(name: str) -> str:
    name = titled(name)
    for plural, one in {"(?<=[lr])ves": "f", "men": "man", "(?<![sue])s|(?<=[^iho]e)s": ""}.items():
        name = re.sub(f"(?:{plural})$", one, name)
    return name


class Builder(Account):
    def __init__(
        self, tables: Tables, facts: list[Fact], member: int, size: int, shared_from: int
    ) -> None:
        super().__init__()
        if shared_from:
            self.shared_from = shared_from
            self.assumed.append("The lines under the table are for every row, unless they name one")
        self.tables, self.facts, self.member, self.size = tables, facts, member, size
        self.said: defaultdict[str, list[Fact]] = defaultdict(list)
        for fact in facts:
            self.said[fact.key].append(fact)

    def build(self) -> Reading:
        name, spells = self._name(), self._rest()
        attributes, dice = self._attributes()
        most, lost = self._hit_points(attributes)
        lowest = {key: max(1, roll.lowest) for key, roll in dice.items()}
        least = {key: min(attributes[key], lowest.get(key, MOST)) for key in ATTRIBUTES}
        computed = figures.damage_bonus(self.tables.rules, attributes)
        wielder = Wielder(self.tables, attributes, least, computed, self._bonus(computed), self)
        if move := self._one("Move"):
            self.notes.append(f"Move {move.text}")
            self.read(move.printed, move.line)
        weapons, skills = self._entries(wielder, spells)
        armour, state = self._armour(), BrpState(lost=lost)
        state.set_spent(POWER, self._power_spent(attributes.POW))
        data: Fields = {
            "name": name,
            "kind": "template" if dice else "foe",
            "automatic": True,
            "attributes": attributes,
            "dice": {key: str(roll) for key, roll in dice.items()},
            "max_hit_points": most,
            "fate_points": self._count("fate", "Fate Points", 0),
            "weapons": weapons,
            "skills": skills,
            "traits": [Holding(name=s, trait=self.tables.spells[squashed(s)].id) for s in spells],
            "armour": armour,
            **gear_of(self, self.said["gear"]),
            "notes": "\n".join(self.notes),
        }
        return self.reading(checked(BrpSheet, data), None if state == BrpState() else state)

    def _rest(self) -> list[str]:
        """Keeps what fills no field, but for the spells that are only named, which it gives."""
        spells: list[str] = []
        for fact in self.facts:
            self.filling = ("weapons",) * (fact.section == "weapons")
            if fact.key == "form":
                self.flag(fact.text, fact.line, "A sheet holds one form, and the first is taken.")
            elif fact.key == "fault":
                why = f"These do not fit {fact.section}. Put a dash for any that is absent."
                self.flag(fact.text, fact.line, why)
            elif fact.key in ("other", "spare", "location"):
                self.set_aside(fact.printed, fact.line)
            elif fact.key == "shared":
                self.read(fact.text, fact.line)
            elif fact.key == "text" and fact.section == "spells" and not is_prose(fact.text):
                for name in re.findall(r"[^\W\d](?:\([^()]*\)|[^,;.•])*", fact.text):
                    if spell := self.tables.spells.get(squashed(re.split(r"[(\d]", name)[0])):
                        spells += [spell.name] * (spell.name not in spells)
                        self.read(spell.name, fact.line)
                    else:
                        self.flag(name, fact.line, "The campaign has no such spell.")
            elif fact.key == "text" and fact.section == "weapons" and len(fact.text.split()) < 4:
                self.flag(fact.text, fact.line, "No weapon could be read from this.")
            elif fact.key in ("text", "prose") and _only_tells(fact.text):
                self.note(fact.text, fact.line)
            elif fact.key in ("text", "prose"):
                self.keep(fact.text, fact.line)
        return spells

    def _one(self, key: str) -> Fact | None:
        """The first fact of its kind. Any that disagree are flagged."""
        facts = self.said[key]
        for fact in facts[1:]:
            if fact.text == facts[0].text:
                self.read(fact.printed, fact.line)
            else:
                self.flag(fact.printed, fact.line, "This is given twice, and the first is taken.")
        return facts[0] if facts else None

    def _name(self) -> str:
        fact = self._one("name")
        text = NAMED.sub("", fact.text).strip(" •:,.-") if fact else ""
        name, *rest = re.split(r", ?| - |: | (?=\()", text, maxsplit=1)
        if fact:
            self.read(name, fact.line)
            self.note("".join(rest), fact.line)
        name = self.named(clipped(titled(name), 76))
        return name if self.size == 1 else f"{singular(name)} {self.member + 1}"

    def _own(self, text: str, field: str) -> str:
        """This member's figure, from a list such as 9/11/10."""
        if not _LIST.fullmatch(text):
            return text
        values = text.split("/")
        if len(values) != self.size:
            raise Refusal(f"{field} has {len(values)} figures, but the group has {self.size}.")
        return values[self.member].strip()

    def _value(self, fact: Fact, field: str, least: int = 1) -> tuple[int, Dice | None]:
        """A score, its dice, or both."""
        text = self._own(fact.text, field) if self.size > 1 else _OTHER_FORMS.sub("", fact.text)
        if uneven := re.fullmatch(r"(?i).+[x×*] ?\d(?:\.5|½) \(?([\d-]+)\)?", text):
            self.assumed.append(f"{field} {text}: no dice give that, so it is always the average")
            text, fact = uneven[1], fact._replace(text=uneven[1])
        roll = _DICE.search(text)
        dice = dice_of(re.sub(r"(?i) ?[x×*] ?5$", "", roll[0]), field) if roll else None
        rest = _DICE.sub("", text, count=1).strip(" (),") or str(dice and dice.typical)
        ends = rest.replace(" ", "").split("-") if re.fullmatch(r"\d+ ?- ?\d+", rest) else [rest]
        score = max(whole(end, field, least, MOST) for end in ends)
        if roll and dice:
            whole(str(dice.typical), f"The average of {field}", 1, MOST)
            if re.search(r"(?i)[x×*] ?(?!5$)\d", roll[0]):
                self.assumed.append(
                    f"{field} {roll[0]}: rolled as {dice}, which has the same average"
                )
        if (self.size == 1 and text != fact.text) or abs(int(ends[0]) - int(ends[-1])) > 1:
            self.flag(
                fact.printed, fact.line, f"There is more than one figure, and {score} is taken."
            )
        else:
            self.read(fact.printed, fact.line)
        return score, dice

    def _count(self, key: str, title: str, usual: int) -> int:
        fact = self._one(key)
        if fact and not _ABSENT.fullmatch(fact.text):
            with self.trying(fact.printed, fact.line):
                return self._value(fact, title, 0)[0]
        return usual

    def _power_spent(self, most: int) -> int:
        self.filling, facts = (), self.said["power"]
        if facts and self.size == 1 and facts[0].text.replace(" ", "").endswith(f"/{most}"):
            facts[0] = facts[0]._replace(text=facts[0].text.partition("/")[0].strip())
        if (left := self._count("power", "Power points", most)) > most:
            self.warn(f"Power points can be no more than POW, so {most} and not {left}.")
            self.unread.append(f"Power points {left}")
        return most - left

    def _attributes(self) -> tuple[Attributes, dict[Attribute, Dice]]:
        scores: dict[Attribute, int] = {}
        dice: dict[Attribute, Dice] = {}
        absent = []
        for key in ATTRIBUTES:
            self.filling = ("attributes", key)
            facts = [fact for fact in self.said[key] if not _ABSENT.fullmatch(fact.text)]
            if len(facts) > 1 and _DICE.fullmatch(facts[0].text.partition("/")[0].strip()):
                # A row of dice, over a row of averages.
                both = f"{facts[0].text} {facts[1].text}"
                facts[:2] = [facts[0]._replace(text=both, name=f"{key} {both}")]
            self.said[key] = facts
            if fact := self._one(key):
                with self.trying(fact.printed, fact.line, 10):
                    scores[key], roll = self._value(fact, key)
                    dice |= {key: roll} if roll else {}
            elif self.lacks(key, key.replace("CHA", "CHA|APP"), 10):
                absent.append(key)
        if self._times_five(scores):
            # Dice with no average beside them are on the usual scale already.
            own = {key for key in dice if scores[key] == dice[key].typical}
            scores = {key: n if key in own else max(1, n // 5) for key, n in scores.items()}
            self.flags.append(DIVIDED)
        if absent and not self.said["fault"]:
            self.assumed.append(f"{', '.join(absent)}: not given, so 10")
        if not (scores or self.said["HP"] or self.flags):
            self.flags.append(Flag("It has neither attributes nor hit points."))
        return Attributes(**scores), dice

    def _times_five(self, scores: dict[Attribute, int]) -> bool:
        text = "\n".join(fact.printed for fact in self.facts)
        marked = re.search(rf"(?im)^Build|^EDU:? [3-9]\d|^{ATTRIBUTE}.*[x×*] ?5\b", text)
        halves = re.findall(r"\b(\d{1,3}) ?% ?\((\d{1,3})/(\d{1,3})\)", text)
        shares = any((int(n) // 2, int(n) // 5) == (int(a), int(b)) for n, a, b in halves)
        points = [int(f.text) for f in self.said["HP"] if re.fullmatch(r"\d{1,3}", f.text)]
        return times_five(scores, points[0] if points else None, marked=bool(marked) or shares)

    def _hit_points(self, attributes: Attributes) -> tuple[int | None, int]:
        """The maximum, unless it is the derived one, and how many are lost."""
        self.filling = ("max_hit_points",)
        computed, fact = figures.derived_hit_points(attributes), self._one("HP")
        most, lost = computed, 0
        if fact and not _ABSENT.fullmatch(fact.text):
            pair = re.fullmatch(r"(\d{1,3}) ?/ ?(\d{1,3})", fact.text) if self.size == 1 else None
            now, full = map(int, pair.groups()) if pair else (0, 0)
            forms = any("/" in other.text for key in ATTRIBUTES for other in self.said[key])
            # Of two forms, the first is about what the attributes give.
            forms |= full not in (now, computed) and abs(now - computed) < 3
            with self.trying(fact.printed, fact.line, computed):
                if pair and not forms and now <= full:
                    most = whole(pair[2], "Hit points", 1, MOST)
                    lost = most - now
                    self.assumed.append(f"Hit points {fact.text}: read as {now} left of {most}")
                    self.read(fact.printed, fact.line)
                elif len(re.split("[/,]", fact.text)) > max(2, self.size):
                    raise Refusal("These look like hit locations, which this game lacks.")
                else:
                    most = self._value(fact, "Hit points")[0]
            if most != computed:
                self.assumed.append(f"Hit points: {most} as printed; CON and SIZ give {computed}")
        elif self.said["location"] or self.lacks("Hit points", LABELS["HP"], computed):
            self.assumed.append(f"Hit points: {computed}, computed")
        if (major := self._count("major", "Major wound level", half(most))) != half(most):
            self.assumed.append(f"Major wound level: {half(most)}, not the printed {major}")
            self.unread.append(f"Major Wound {major}")
        return None if most == computed else most, lost

    def _bonus(self, computed: Dice) -> Dice:
        def shown(dice: Dice) -> str:
            return dice.signed() if dice else "none"

        self.filling = ()
        fact, printed = self._one("bonus"), computed
        if fact:
            with self.trying(fact.printed, fact.line):
                printed = dice_of(
                    "0" if _ABSENT.fullmatch(fact.text) else fact.text, "Damage bonus"
                )
                printed = printed or Dice()
                self.read(fact.printed, fact.line)
        elif self.lacks("The damage bonus", r"Damage (?:Bonus|Mod\w*)|DB", shown(computed)):
            self.assumed.append(f"Damage bonus: {shown(computed)}, computed")
        if printed != computed:
            self.notes.append(f"Damage bonus {shown(printed)}, already in the weapons’ damage")
            self.assumed.append(
                f"Damage bonus: {shown(printed)} as printed, and put into each weapon’s damage; "
                f"STR and SIZ give {shown(computed)}"
            )
        return printed

    def _armour(self) -> list[Armour]:
        self.filling = ("armour",)
        fact = self._one("armour")
        by_part = [f for f in self.said["location"] if re.search(r"(?i)AP|armou?r|\d/\d", f.text)]
        if fact is None and by_part:
            why = "Armour is given by hit location, which this game lacks. Give it one figure."
            self.warn(why, by_part[-1].text, by_part[-1].line)
        elif fact is None:
            self.lacks("Armour", r"Armou?r", "none")
        elif fact.text:
            with self.trying(fact.printed, fact.line):
                own = fact.text
                if self.size > 1 and (members := _MEMBERS.search(own)):
                    own = own.replace(members[0], self._own(members[0], "Armour"))
                    self.read(members[0], fact.line)
                return armour_of(self.tables, self, fact, own)
        return []

    def _entries(
        self, wielder: Wielder, spells: list[str]
    ) -> tuple[list[Weapon], dict[str, Skill]]:
        weapons: list[Weapon] = []
        skills: dict[str, Skill] = {}
        shown = any(wielder.shows_bonus(entry) for entry in self.said["entry"] if entry.damage)
        for entry in self.said["entry"]:
            if len(weapons) > MOST_WEAPONS:
                raise Refusal(f"A character can have at most {MOST_WEAPONS} weapons.")
            with self.trying(entry.text, entry.line):
                used = f"{entry.name} {entry.chance} {entry.damage} {entry.parry}"
                key, cast = squashed(entry.name.partition("(")[0]), entry.section == "spells"
                spell = self.tables.spells.get(key) if cast else None
                weapon = self.tables.is_weapon(entry) and (not cast or is_weapon(entry.name))
                self.filling = ("weapons",) if weapon else ("skills",)
                entry = self._own_chance(entry, weapon=weapon)
                if spell:
                    spells += [spell.name] * (spell.name not in spells)
                    self.unread += [entry.text] * bool(entry.damage or "(" in entry.name)
                    # A bare number is a level, and not a chance.
                    if "%" not in entry.text:
                        raise Refusal("A spell’s level is chosen when it is cast.")
                    chance = percent(entry.chance, "Its chance")
                    skills[spell.name] = Skill(chance=chance, category=MAGIC)
                elif weapon:
                    name = unique(_capital(entry.name), (weapon.name for weapon in weapons))
                    if entry.text == entry.name and not self.tables.weapon(name):
                        raise Refusal("This weapon has no figures, and is not in the table.")
                    weapons.append(wielder.weapon(entry, name, bonus_shown=shown))
                elif cast and key not in self.tables.skills:
                    raise Refusal("The campaign has no such spell.")
                else:
                    self._skill(entry, skills)
                self.read(used * (entry.damage != "special"), entry.line)
        blank = (name for name in spells if name not in skills)
        self.flags += [Flag(f"{name} has no chance of being cast. Give it one.") for name in blank]
        return weapons, skills

    def _own_chance(self, entry: Fact, *, weapon: bool) -> Fact:
        chances = entry.chance.replace(" ", "").split("/")
        if weapon and len(chances) == 2 and not entry.parry:
            if self.size == 2:
                self.assumed.append(f"{entry.name}: two figures read as attack and parry")
            return entry._replace(chance=chances[0].strip("-"), parry=chances[1])
        if len(chances) not in (1, self.size):
            self.flag(
                entry.text, entry.line, "There is more than one chance, and the first is taken."
            )
        return entry._replace(chance=chances[self.member * (len(chances) == self.size)].strip("-"))

    def _skill(self, entry: Fact, skills: dict[str, Skill]) -> None:
        printed, key = _capital(entry.name), squashed(entry.name)
        alias = None if key in self.tables.skills else SKILL_ALIASES.get(key)
        row = self.tables.skills.get(squashed(alias or printed))
        name = row.name if row and not alias else printed
        if name in skills:
            raise Refusal("This is given twice, and the first is taken.")
        row = row or self.tables.skills.get(squashed(printed.partition("(")[0]))
        fights = (alias or printed) in ("Brawl", "Grapple", "Throw")
        category = row.category if row else "Attack" if fights else "Knowledge"
        skills[name] = Skill(chance=percent(entry.chance, "Its chance"), category=category)
        if not (row or fights or printed.startswith(("Language", "Knowledge"))):
            self.assumed.append(f"{name}: filed under Knowledge")
        # The rules ask for a skill by this game's name for it.
        others = (squashed(other.name) for other in self.said["entry"])
        if alias and alias not in skills and squashed(alias) not in others:
            skills[alias] = skills[name]
            self.assumed.append(f"{printed}: also counts as {alias}")
        if entry.parry:
            self.unread.append(entry.text)


def _only_tells(text: str) -> bool:
    """Whether it is a sentence whose chances and dice can be no attack's or defence's."""
    fights = is_weapon(text) or re.search(r"(?i)attack|damage|dodge|parr[yi]|armou?r", text)
    return is_prose(text) and len(text.split()) > 6 and not fights


def _capital(name: str) -> str:
    name = titled(name)
    return name[:1].upper() + name[1:]
