"""What the twin games play: commands that name only those whom the test says."""

from weregild.core.commands.using import UseTrait
from weregild.games.brp.rules.commands import care as brp_care
from weregild.games.brp.rules.commands import combat as brp
from weregild.games.brp.rules.commands import declarations, hazards, rolls
from weregild.games.fall.rules.commands import care as fall_care
from weregild.games.fall.rules.commands import combat as fall
from weregild.games.tor.rules.commands import care, combat, ground, positions


def brp_commands(rng, actor, who):
    return [
        *[brp.Attack(who=actor)] * 14,
        brp_care.Damage(who=who),
        brp_care.Heal(who=who),
        brp_care.Hurt(who=who, damage=rng.randrange(9), critical=rng.random() < 0.2),
        brp_care.RemoveWound(who=who, index=0),
        brp_care.TreatWound(who=who, index=0, hit_points=2),
        brp.StandUp(who=who),
        brp.PickUp(who=who),
        brp.ChangeWeapon(who=who),
        declarations.Declare(who=who, intent="Move", apart=True),
        declarations.Declare(
            who=who, intent="Aim", aim=rng.choice(["disarm", "stun", "break", "point"])
        ),
        declarations.Declare(who=who, intent="Flurry", attacks=3),
        declarations.Ambush(who=who, watchers=(actor,)),
        brp.StrikeHelpless(who=actor),
        brp_care.Tend(who=who),
        rolls.Resist(who=who, attribute="POW", opponent=actor),
        rng.choice(
            [
                hazards.Fire(victims=(who,), name=rng.choice(["Torch", "Burning hut or ship"])),
                hazards.Acid(victims=(who, actor), name="Weak acid"),
                hazards.Asphyxiation(victims=(who,), name="Drowning"),
                hazards.Fall(victims=(who,), feet=20),
                hazards.Poison(victims=(who,), name="Curare", potency=9, onset=1, unit="rounds"),
                hazards.Disease(victims=(who,), name="Plague", virulence=14),
            ]
        ),
    ]


def tor_commands(rng, actor, who):
    return [
        *[combat.Attack(who=actor)] * 14,
        *[combat.CombatTask(who=actor)] * 3,
        UseTrait(who=who),
        care.Damage(who=who),
        care.Heal(who=who),
        care.Hurt(who=who, loss=rng.randrange(9), injury=16),
        care.Hazard(who=who, level="severe"),
        care.Tend(who=who, healer=actor),
        care.RemoveWound(who=who),
        care.ShadowTest(who=who, source="Dread"),
        positions.SetStance(who=who),
        positions.Engage(who=who),
        positions.ChangeWeapon(who=who),
        positions.Spare(who=who),
        care.Poison(who=who, level="severe"),
        ground.SetGround(dice=rng.randint(-2, 2), sunlight=True),
    ]


def fall_commands(rng, actor, who):
    return [
        *[fall.Attack(who=actor)] * 14,
        fall.Miss(who=actor),
        fall.ChangeWeapon(who=who),
        fall.StandUp(who=who),
        fall.SetGap(who=who, feet=rng.choice([None, 1, 4, 70])),
        fall.RollFeat(who=who, name="Dodge", opponent=actor),
        fall_care.Damage(who=who),
        fall_care.Heal(who=who),
        fall_care.RemoveWound(who=who, number=1),
        fall_care.SetLength(who=who, kind="bleeding#1", length=2, unit="rounds"),
    ]


GAMES = {"brp": brp_commands, "tor": tor_commands, "fall": fall_commands}
