"""The Company on Party: its line under the heroes, and the forms for what it has in common."""

from collections.abc import Sequence
from functools import partial

from weregild.core.commands.command import Command
from weregild.core.commands.house_rules import SetRules
from weregild.core.errors import Refusal
from weregild.core.numbers import plural, signed
from weregild.core.state.model import Fields
from weregild.core.state.scene import NO_ENCOUNTER
from weregild.core.text import Span, Spans, joined
from weregild.games.tor.rules.character import TorCharacter
from weregild.games.tor.rules.combat.engagement import TorScene, living_heroes
from weregild.games.tor.rules.commands import company
from weregild.games.tor.rules.company import eye
from weregild.games.tor.rules.company.record import LANDS, SONG_KINDS, Song, company_of
from weregild.games.tor.rules.downtime import fellowship
from weregild.games.tor.rules.rulebook import Rulebook
from weregild.games.tor.ui.deeds import Ticked, deed_form, ticked_heroes
from weregild.ui.board.verbs import Verb, for_all
from weregild.ui.game_parts import DowntimeButton
from weregild.ui.session import Session
from weregild.ui.widgets.forms import Ask, Pick, Picker, matching

_MAGIC = {0: "None", 1: "Slight (+1)", 2: "Plain to see (+2)", 3: "Mighty (+3)"}


def eye_span(scene: TorScene) -> Spans:
    """For the GM's pages alone."""
    if not eye.is_watching(scene):
        return ()
    now, limit = eye.awareness(scene), eye.threshold(scene)
    words, tip = f"Eye {now.value} of {limit.value}", f"Secret. Awareness {now}. Threshold {limit}."
    if eye.is_hunting(scene):
        return (Span(f"{words}: Revelation due", "harm", tip),)
    return (Span(words, "info", tip),)


def party(scene: TorScene) -> Spans:
    heroes, own, patron = living_heroes(scene), company_of(scene), fellowship.patron(scene)
    if not heroes:
        return ()
    pool = f"Fellowship {fellowship.points(scene)} of {fellowship.most(scene)}"
    songs = ", ".join(song.name + " (sung)" * song.sung for song in own.songs)
    pairs = ", ".join(f"{f.name} → {f.hero.focus}" for f in heroes if f.hero.focus)
    lasting = ", ".join(own.undertaken)
    spans = (
        Span(pool, "strong", fellowship.size(scene).explain()),
        *eye_span(scene),
        Span(own.patron and f"Patron: {own.patron}", "plain", patron.about if patron else ""),
        Span(own.haven and f"Haven: {own.haven}", "plain"),
        Span(songs and plural(len(own.songs), "song"), "plain", songs),
        Span(lasting, "good", "Until the next Fellowship Phase"),
        Span(pairs and f"Focus: {pairs}", "muted", pairs),
    )
    return joined(((span,) for span in spans if span.text), " · ")


def _record(session: Session) -> None:
    scene: TorScene = session.campaign.scene()
    own, rows = company_of(scene), Rulebook.of(scene.world).patrons.rows
    # A Patron who has been taken out of the rules must survive this form.
    patrons = {own.patron: own.patron, "": "None"}
    patrons |= {row.name: f"{row.name} (+{row.bonus}). {row.about}" for row in rows}
    order = dict.fromkeys(("", *(row.name for row in rows), own.patron))
    asks = (
        Ask("patron", "Patron", own.patron, choices={name: patrons[name] for name in order}),
        Ask("haven", "Safe haven", own.haven, "Where the Company winters"),
    )
    about = "A Patron adds to the Fellowship pool. More can be listed under House rules."
    deed_form(
        session, "Patron and safe haven", about, asks, "Apply", lambda v: company.SetCompany(**v)
    )


def _song(session: Session, place: int) -> None:
    """The place after the last is for a new one."""
    songs = company_of(session.campaign.scene()).songs
    old = songs[place] if songs[place:] else None
    kinds = {venture: f"A {kind}, for a {venture}" for venture, kind in SONG_KINDS.items()}
    asks = [
        Ask("name", "Title", old.name if old else ""),
        Ask("venture", "Kind", old.venture if old else "journey", choices=kinds),
        Ask("sung", "Sung since the last Fellowship Phase", bool(old and old.sung)),
    ]
    asks += [Ask("forget", "Take it off the list", False)] * bool(old)

    def command(values: Fields) -> Command:
        kept = () if values.pop("forget", False) else (Song(**values),)
        return company.SetCompany(songs=(*songs[:place], *kept, *songs[place + 1 :]))

    about = "It is sung once between Phases. Whoever then passes a Song roll ignores Weariness."
    deed_form(session, "A song", about, asks, "Apply", command)


def _company(session: Session, ticked: Ticked, picked: str) -> None:
    scene: TorScene = session.campaign.scene()
    own, patron = company_of(scene), fellowship.patron(scene)
    known = " · ".join(filter(None, (own.patron, own.haven))) or "None yet"
    picks = [
        Pick("Patron and safe haven", known, partial(_record, session)),
        Pick("Fellowship Focus", "Whom each hero holds dear", partial(choose_focus, session)),
    ]
    if patron and patron.benefit == "intervenes":
        call = partial(session.do, company.CallPatron(), NO_ENCOUNTER)
        picks.append(Pick(f"Call on {patron.name}", "It takes the whole pool", call))
    picks += [
        Pick(
            f"“{s.name}”",
            f"A {SONG_KINDS[s.venture]}{', sung' * s.sung}",
            partial(_song, session, n),
        )
        for n, s in enumerate(own.songs)
    ]
    hint = "One that the Company has written already"
    picks.append(Pick("Add a song", hint, partial(_song, session, len(own.songs))))
    Picker(session.host, "The Company", partial(matching, picks=picks))


def _eye(session: Session, *_: object) -> None:
    scene: TorScene = session.campaign.scene()
    if not eye.is_watching(scene):
        about = "An optional rule. Eyes and Shadow outside combat draw the Enemy’s attention, "
        about += "which only you see. Its figures are under House rules."
        asks = [Ask("watching", "Play with the Eye of Mordor", True)]
        deed_form(
            session,
            "The Eye of Mordor",
            about,
            asks,
            "Apply",
            lambda v: SetRules(changes={"eye": v}),
        )
        return
    own, now = company_of(scene).eye, eye.awareness(scene)
    shifts = {r.name: f"{r.name} ({signed(r.shift)})" for r in Rulebook.of(scene.world).hunt.rows}
    asks = [
        Ask("awareness", "Eye Awareness", now.value, number=True),
        Ask("magic", "Open magic just now", 0, choices=_MAGIC),
        Ask("land", "Land", own.land, choices={n: f"{n.capitalize()} Land" for n in LANDS}),
        Ask(
            "modifiers", "The Hunt", tuple(m for m in own.modifiers if m in shifts), choices=shifts
        ),
    ]
    about = f"Only you see this. Awareness: {now}. Hunt threshold: {eye.threshold(scene)}."
    deed_form(session, "The Eye of Mordor", about, asks, "Apply", lambda v: company.SetEye(**v))


def revelation(session: Session, *_: object) -> None:
    if not eye.is_watching(session.campaign.scene()):
        raise Refusal("The Eye of Mordor is switched off. “The Eye…” on Party switches it on.")
    start = eye.starting_value(session.campaign.scene()).value
    about = f"Invent a misfortune. Eye Awareness returns to {start}. Only you see the entry."
    asks = [Ask("what", "What befalls", hint="An ambush, a storm, a friend turned cold…")]
    deed_form(session, "A Revelation", about, asks, "Spring it", lambda v: company.Revelation(**v))


def _eye_or_revelation(session: Session, *_: object) -> None:
    if not eye.is_hunting(session.campaign.scene()):
        _eye(session)
        return
    picks = (
        Pick("Spring a Revelation", "The Hunt threshold is reached", partial(revelation, session)),
        Pick("Change the figures", "Awareness, the land and the Hunt", partial(_eye, session)),
    )
    Picker(session.host, "The Eye of Mordor", partial(matching, picks=picks))


def _hoard(session: Session, ticked: Ticked, _: str) -> None:
    heroes = tuple(hero.id for hero in ticked_heroes(session, ticked))
    rules = Rulebook.of(session.campaign.world)
    sizes = {
        row.name: f"{row.name}: {row.dice}D6 × {len(heroes)}, and {row.feat_dice} Feat dice"
        for row in rules.hoards.rows
    }
    asks = [Ask("size", "Hoard", next(iter(sizes)), choices=sizes)]
    if rules.hoard_rules.greed == "in a tainted hoard":
        asks.append(Ask("tainted", "It is tainted, so each find brings Greed", False))
    about = "It is worth so much for each hero who is ticked, and goes to the loot."
    deed_form(
        session, "A hoard", about, asks, "Roll", lambda v: company.RollHoard(company=heroes, **v)
    )


def _shares(heroes: Sequence[TorCharacter], values: Fields) -> tuple[company.Share, ...]:
    return tuple(company.Share(who=hero.id, points=values[hero.id] or 0) for hero in heroes)


def _pool(session: Session, ticked: Ticked, _: str) -> None:
    scene: TorScene = session.campaign.scene()
    short = [f for f in living_heroes(scene) if f.id in ticked and f.points < f.max_points]
    asks = [
        Ask(f.id, f"Hope for {f.name}", hint=f"Has {f.points} of {f.max_points}", number=True)
        for f in short
    ]
    asks += [
        Ask("refill", "Refill the pool first" if short else "Refill the pool", False),
        Ask(
            "bonus",
            "Bonus to its size",
            company_of(scene).bonus or "",
            "Besides the Patron’s and any Virtue’s",
            number=True,
        ),
    ]

    def command(values: Fields) -> Command:
        return company.UsePool(
            bonus=values["bonus"] or 0, refill=values["refill"], hope=_shares(short, values)
        )

    heading = f"Fellowship pool: {fellowship.points(scene)} of {fellowship.most(scene)}"
    about = f"Each point gives one Hope. Its size is {fellowship.size(scene)}."
    about += " It refills when the game night ends."
    deed_form(session, heading, about, asks, "Apply", command)


def choose_focus(session: Session, *_: object) -> None:
    heroes = living_heroes(session.campaign.scene())
    victims: dict[str | None, str] = {None: "Nobody", **{f.id: f.name for f in heroes}}
    asks = [Ask("harmed", "Badly harmed just now", None, choices=victims)]
    for hero in heroes:
        # The sheet takes any name, which must survive this form.
        names = (*(other.name for other in heroes if other is not hero), hero.hero.focus)
        choices = {name: name or "Nobody" for name in ("", *names)}
        asks.append(Ask(hero.id, f"{hero.name}’s Focus", hero.hero.focus, choices=choices))

    def command(values: Fields) -> Command:
        return company.SetFocus(
            chosen={f.id: values[f.id] for f in heroes}, harmed=values["harmed"]
        )

    about = "Bad harm to a Focus brings 1 Shadow. A Wound or madness is counted for you."
    deed_form(session, "Fellowship Focus", about, asks, "Apply", command)


def board_keys(scene: TorScene, sing: Verb | None = None) -> list[tuple[str, str]]:
    """What the prompt offers of the Company's on an episode's board, when there is cause."""
    unsung = (s.venture == scene.episode.kind and not s.sung for s in company_of(scene).songs)
    keys = [(sing.key, "Sing")] if sing and any(unsung) else []
    return keys + [(THE_EYE.key, "Revelation")] * eye.is_hunting(scene)


def singing(key: str) -> Verb:
    return Verb("Sing a song of the Company’s", key, "act", for_all(company.Sing), "nobody")


THE_EYE = Verb("The Eye of Mordor…", "E", "act", _eye_or_revelation, "nobody")
DEEDS = (
    DowntimeButton("The Company…", _company),
    DowntimeButton("Fellowship pool…", _pool),
    DowntimeButton("The Eye…", _eye_or_revelation),
    DowntimeButton("Hoard…", _hoard),
)
