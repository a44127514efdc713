"""What traits do here that changes and steps cannot say. Each is a hook inside one rule."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal, TypeVar

from pydantic import Field

from weregild.core.state.character import Character
from weregild.core.state.held import Held
from weregild.core.state.model import Name, Phrase
from weregild.core.state.vocabulary import OddRule
from weregild.core.traits.oddities import HeldOddity, oddities
from weregild.games.tor.rules.records import Make, Peril, SkillName, Small, Stance


class Hook(OddRule):
    id: ClassVar[str]


class Paid(Hook):
    """It costs Hope, Hate or Resolve."""

    cost: Small = 0

    def wording(self) -> str:
        does = self._bought()
        price = f"For {self.cost} Hate, Resolve or Hope"
        return f"{price}: {does[0].lower()}{does[1:]}" if self.cost else does

    def _bought(self) -> str:
        return super().wording()


class Deathless(Paid):
    """Cancels a Wound, or refills Endurance at 0, unless the weapon is its bane."""

    id = "deathless"


class BaneOfUndead(Hook):
    """The Deathless cannot cancel its blows."""

    id = "bane_of_undead"


class ReachAnyStance(Paid):
    """Attacks a hero in any stance."""

    id = "reach_any_stance"


class SecondAttack(Paid):
    id = "second_attack"
    attack: Phrase = ""

    def _bought(self) -> str:
        weapon = f" with {self.attack}" * bool(self.attack)
        return f"A second attack{weapon} follows the first at once."


class WillNotFall(Hook):
    id = "will_not_fall"
    restores: Literal["all", "half"] = "all"

    def wording(self) -> str:
        return (
            f"Falling to 0 is a Piercing Blow instead, and {self.restores} its Endurance returns."
        )


class MeetsIntimidation(Hook):
    id = "meets_intimidation"
    needs_magic: bool = Field(False, title="Only a Magical success works")
    might: Small = Field(0, title="Added to its Might")
    loses: Small = Field(0, title="Points lost if it works")

    def wording(self) -> str:
        ways = (
            "Only a Magical success intimidates it." * self.needs_magic,
            f"Its Might counts {self.might} higher against Intimidate Foe." * bool(self.might),
            f"Loses {self.loses} Hate or Resolve when intimidated." * bool(self.loses),
        )
        return " ".join(filter(None, ways))


class RouseKin(Hook):
    id = "rouse_kin"
    amount: Small = 1

    def wording(self) -> str:
        return f"The others of its family regain {self.amount} Hate or Resolve."


class DullWitted(Hook):
    """A Forward hero can drain its Hate or Resolve with Riddle."""

    id = "dull_witted"


class Poisons(Hook):
    id = "poisons"
    level: Peril = "severe"

    def wording(self) -> str:
        return f"Its Wounds also carry a {self.level} poison."


class Enspells(Hook):
    id = "enspells"
    label: Name = "Under a spell"
    dice: Annotated[int, Field(ge=-6, le=6)] = 0
    helpless: bool = False
    miserable: bool = Field(False, title="So do the Miserable who pass")

    def wording(self) -> str:
        dice = f"{'gains' if self.dice > 0 else 'loses'} {abs(self.dice)}d on every roll"
        ills = " and ".join(filter(None, ("is helpless" * self.helpless, dice * bool(self.dice))))
        who = "Whoever fails the Shadow test" + ", or is Miserable," * self.miserable
        return f"{who} is marked “{self.label}”{f', and {ills}' * bool(ills)}."


class PiercesOn(Hook):
    id = "pierces_on"
    feat: Annotated[int, Field(ge=1, le=10)] = 9

    def wording(self) -> str:
        return f"Makes a Piercing Blow with {self.feat} or more on the Feat die."


class OwnPierce(Hook):
    id = "own_pierce"
    amount: Small = 0

    def wording(self) -> str:
        return f"A Pierce adds {self.amount} to the Feat die, whatever the kind of weapon."


class ShedsSlowly(Hook):
    id = "sheds_slowly"
    most: Small | None = None
    only_at_yule: bool = False

    def wording(self) -> str:
        most = "" if self.most is None else f"at most {self.most} "
        when = "only at Yule" if self.only_at_yule else "in a Fellowship Phase"
        return f"Sheds {most}Shadow{', and' * bool(most and self.only_at_yule)} {when}."


class Burns(Hook):
    id = "burns"
    level: Peril = "moderate"

    def wording(self) -> str:
        return f"Whoever hits it in close combat meets {self.level} harm from fire."


class GuardsFocus(Hook):
    id = "guards_focus"
    folk: Name = Field("Dwarves", title="The Focus is one of the")

    def wording(self) -> str:
        return (
            f"If the Fellowship Focus is one of the {self.folk}, "
            "either can protect the other as a secondary action."
        )


class FocusAmong(Hook):
    id = "focus_among"
    folk: Name = Field("Dwarves", title="The Focus is one of the")

    def wording(self) -> str:
        return f"The Fellowship Focus must be one of the {self.folk}."


class SecondFocus(Hook):
    id = "second_focus"
    name: Phrase = ""

    def wording(self) -> str:
        return "Has a second Fellowship Focus" + f": {self.name}" * bool(self.name)


class CheatDeath(Hook):
    """Once only, a Wound that would leave the hero Dying leaves them merely Wounded."""

    id = "cheat_death"
    then: Name = Field("destiny-fulfilled", title="The id of the trait that is then gained")


class UsedOnly(Hook):
    id = "used_only"
    stance: Stance | None = None
    hale: bool = Field(False, title="While neither Wounded nor Miserable")

    @property
    def terms(self) -> str:
        ways = (
            f"in {self.stance} stance" * bool(self.stance),
            "while neither Wounded nor Miserable" * self.hale,
        )
        return " and ".join(filter(None, ways))

    def wording(self) -> str:
        return f"Only {self.terms}." * bool(self.terms)


class RestsWaking(Hook):
    """A short rest is as good as a night’s."""

    id = "rests_waking"


class SlipsBehind(Hook):
    id = "slips_behind"
    close: Small = Field(1, title="Heroes needed in close stances")

    def wording(self) -> str:
        return f"Needs only {self.close} in close stances to be Rearward."


class BareInjury(Hook):
    id = "bare_injury"
    injury: Annotated[int, Field(ge=1, le=99)] = 12
    thrown: bool = Field(False, title="For a stone, and not a fist")

    def wording(self) -> str:
        what = "A thrown stone" if self.thrown else "A fist"
        return f"{what} makes a Piercing Blow on Gandalf’s rune, with Injury {self.injury}."


class OwnMount(Hook):
    id = "own_mount"
    vigour: Small = 4

    def wording(self) -> str:
        return f"Has a mount of Vigour {self.vigour}."


class AddsRole(Hook):
    id = "adds_role"
    role: Literal["Scout", "Look-out", "Hunter"] | None = None

    def wording(self) -> str:
        roles = f"the {self.role}’s role as well as another" if self.role else "several roles"
        return f"May take {roles} on a journey."


class EasesFatigue(Hook):
    id = "eases_fatigue"
    skill: SkillName = "Healing"

    def wording(self) -> str:
        return f"At a journey’s end, a roll of {self.skill} sheds Fatigue as Travel does."


class InspiredForShadow(Hook):
    id = "inspired_for_shadow"
    shadow: Small = 1

    def wording(self) -> str:
        return f"On spending Hope, may gain {self.shadow} Shadow to be Inspired."


class InspiresCompany(Hook):
    """When it makes a task secondary, the whole Company is Inspired in the next round."""

    id = "inspires_company"


class HealsWith(Hook):
    id = "heals_with"
    skill: SkillName = "Song"

    def wording(self) -> str:
        return f"{self.skill} can stand in for Healing, in first aid and for the Dying."


class Hardy(Hook):
    """Harm from cold, fire or poison is one level milder."""

    id = "hardy"


class MagicOfTheRune(Hook):
    """Gandalf’s rune makes a Skill roll a Magical success, for no Hope."""

    id = "magic_of_the_rune"


class Quality(Hook):
    """Where the book puts an enchanted Reward."""

    id = "quality"
    on: tuple[
        Literal["weapon", "close weapon", "ranged weapon", "bow", "armour", "helm", "shield"], ...
    ] = Field((), title="Goes on")
    makes: tuple[Make, ...] = ()
    replaces: Phrase = Field("", title="The id of the Reward that it outdoes")

    @staticmethod
    def place(on: str) -> str:
        return on if on == "armour" else f"a {on}"

    def wording(self) -> str:
        places = " or ".join(map(self.place, self.on)) or "any war gear"
        return f"For {places}" + f" of {' or '.join(self.makes)} make" * bool(self.makes)


class WoundOutright(Hook):
    """If that roll is Ill-favoured already, the blow is a Wound outright."""

    id = "wound_outright"


class Stagger(Hook):
    id = "stagger"
    times: Small = Field(2, title="Times the foe’s Attribute Level")

    def wording(self) -> str:
        return (
            f"A close hit for {self.times} times its Attribute Level "
            "costs a foe its next main action."
        )


class Cleaves(Hook):
    """A close kill brings one more attack at once, on another engaged foe."""

    id = "cleaves"


class WarnsOf(Hook):
    id = "warns_of"
    folk: tuple[Phrase, ...] = ()

    def wording(self) -> str:
        return f"The Company is never ambushed by {' or '.join(self.folk) or 'its Bane'}."


class Taints(Hook):
    id = "taints"
    shadow: Small = 1

    def wording(self) -> str:
        return f"Its bearer has {self.shadow} Shadow that cannot be shed."


class DrawsTheEye(Hook):
    id = "draws_the_eye"
    amount: Small = 1

    def wording(self) -> str:
        return f"Using it raises Eye Awareness by {self.amount}."


class HomeForShadow(Hook):
    id = "home_for_shadow"
    shadow: Small = 1

    def wording(self) -> str:
        return f"For {self.shadow} Shadow, a Fellowship Phase counts as spent at home."


class Foresees(Hook):
    """It takes a use from the trait's own pool."""

    id = "foresees"

    def wording(self) -> str:
        return "For one use, a failure is rolled again: the holder’s, or out of a fight any hero’s."


class Forges(Hook):
    id = "forges"
    make: Make = "Dwarven"
    mail: bool = Field(False, title="On mail too")
    bows: bool = Field(False, title="On a bow too")

    def wording(self) -> str:
        on = "mail or " * self.mail + ("a weapon" if self.bows else "a close weapon")
        return f"Once, at Yule, enchants {on} as {self.make} work, or makes an artefact."


class Inherits(Hook):
    """Once, in a Fellowship Phase, brings an artefact or a famous weapon."""

    id = "inherits"


HOOKS = (
    *(Deathless, BaneOfUndead, ReachAnyStance, SecondAttack, WillNotFall, MeetsIntimidation),
    *(RouseKin, DullWitted, Poisons, Enspells, PiercesOn, OwnPierce, ShedsSlowly, Burns),
    *(GuardsFocus, FocusAmong, SecondFocus, CheatDeath, UsedOnly, RestsWaking, SlipsBehind),
    *(BareInjury, OwnMount, InspiredForShadow, InspiresCompany, HealsWith, Hardy, MagicOfTheRune),
    *(AddsRole, EasesFatigue),
    *(Quality, WoundOutright, Stagger, Cleaves, WarnsOf, Taints),
    *(DrawsTheEye, HomeForShadow, Foresees, Forges, Inherits),
)
H = TypeVar("H", bound=Hook)


def hooks(holder: Character, kind: type[H], gear: Sequence[Held] = ()) -> list[HeldOddity[H]]:
    return oddities(holder, kind.id, kind, gear)


def hook(holder: Character, kind: type[H], gear: Sequence[Held] = ()) -> HeldOddity[H] | None:
    found = oddities(holder, kind.id, kind, gear)
    return found[0] if found else None
