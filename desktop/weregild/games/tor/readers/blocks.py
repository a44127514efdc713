"""Reads pasted stat blocks of The One Ring, by finding where each begins and ends."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import partial

from weregild.core.errors import Refusal
from weregild.core.state.model import Fields
from weregild.core.state.world import World
from weregild.core.validation import checked
from weregild.exchange.accounting import Account, settle
from weregild.exchange.pasted_text import (
    check_length,
    clipped,
    lines_of,
    no_block,
    titled,
    whole,
)
from weregild.exchange.reading import Reading, check_count
from weregild.exchange.roster.cells import squashed
from weregild.games.tor.readers.headings import Heading, heading, parted
from weregild.games.tor.readers.landmarks import LABELS, Figure, Mark, labels_first, marks
from weregild.games.tor.readers.listings import Listing, in_tables, in_yaml, key_of
from weregild.games.tor.readers.sections import Body, Sections
from weregild.games.tor.rules import families
from weregild.games.tor.rules.records import Adversary, TorSheet

EXAMPLE = "Bandit AL 3, End 12, Might 1, Resolve 3, Parry +1, Armour 1, Axe 2 (5/18)"
_NEEDED = f"A block needs its figures, as in “{EXAMPLE}”."
_FIGURES = {
    "level": ("Attribute Level", 1, 20),
    "endurance": ("Endurance", 1, 999),
    "might": ("Might", 1, 10),
    "hate": ("Hate", 0, 99),
    "parry": ("Parry", -10, 20),
    "armour": ("Armour", 0, 20),
}
_ASIDE = re.compile(
    r"(?m)^(?:• )?(?i:(?P<features>(?:distinctive )?features|traits)|(?P<money>treasure|money)|"
    r"description|source|notes?|tactics|type|gear|equipment|habitat): ?(.*(?:\n[a-z][^:\n]*$)*)"
)
_ORDER = re.compile(r"\(Order ?# ?\d{1,12}\)")
_BUYER = re.compile(r"(?:(?:(?<=[.!?)\n])|^) ?\d{1,3} ?)?(?:\b[A-Z]\. |[^\d.!?():\n]){0,50}+\Z")
_PAGE_NUMBER = re.compile(r"(?<=\n)\d{1,3}(?=\n|\Z)|(?<=[a-z]\.)\d{1,3}(?=\s*+\Z)")


@dataclass
class _Block:
    heading: Heading
    # That of its name.
    line: int
    figures: dict[str, Figure] = field(default_factory=dict)
    # The text after each mark, with the mark's kind and the text's first line.
    parts: list[tuple[str, str, int]] = field(default_factory=list)
    body: Body = field(default_factory=Body)

    def has(self, kind: str) -> bool:
        return any(part[0] == kind for part in self.parts)


def read(world: World, pasted: str) -> list[Reading]:
    cleaned = dict(lines_of(pasted))
    lines = [labels_first(cleaned.get(n, "")) for n in range(1, max(cleaned, default=0) + 1)]
    listings = [*in_yaml(pasted)]
    for _, first, last, _ in listings:
        lines[first - 1 : last] = [""] * (last - first + 1)
    listings += in_tables(lines)
    check_count(len(listings))
    text, dropped = _without_watermarks("\n".join(lines))
    asides = [*_ASIDE.finditer(text)]
    text = _ASIDE.sub(lambda aside: re.sub(".", " ", aside[0]), text)
    breaks = [0, *(newline.end() for newline in re.finditer("\n", text))]
    blocks = _blocks(text, breaks, sorted(listings, key=lambda listing: listing.first))
    if not any(block.figures for block in blocks):
        raise no_block(text, world.game.name, _NEEDED)
    starts = [block.line for block in blocks]
    for aside in asides:
        line, kind = bisect_right(breaks, aside.start()), aside["features"] or aside["money"]
        part = ("money" if aside["money"] else "features", aside[3]) if kind else ("lead", aside[0])
        blocks[max(0, bisect_right(starts, line) - 1)].parts.append((*part, line))
    for words, line in dropped:
        blocks[max(0, bisect_right(starts, line) - 1)].body.read(words, line, "kept")
    sections = Sections(world)
    return settle(pasted, [(block.body, [_reading(world, sections, block)]) for block in blocks])


def _without_watermarks(text: str) -> tuple[str, list[tuple[str, int]]]:
    """A bought PDF has the buyer's name and order on every page, beside the page number."""
    kept, dropped, done, line = [], [], 0, 1
    for count, order in enumerate(_ORDER.finditer(text)):
        check_count(count)
        buyer = _BUYER.search(text, max(done, order.start() - 60), order.start()) or order
        kept.append(text[done : buyer.start()])
        line += kept[-1].count("\n")
        dropped.append((text[buyer.start() : order.end()], line))
        done = order.end()
    return "".join((*kept, text[done:])), dropped


def _blocks(text: str, breaks: list[int], listings: list[Listing]) -> list[_Block]:
    waiting, table, top = iter(listings), list[_Block](), 0
    starts = (breaks[listing.first - 1] for listing in listings)
    found = [*marks(text), *(Mark("listing", at, at, {}) for at in starts)]
    found.sort(key=lambda mark: mark.start)
    check_count(sum("endurance" in mark.figures for mark in found))
    check_count(len(found) // 5)
    line = partial(bisect_right, breaks)
    spans = [
        *zip([0, *(m.end for m in found)], [*(m.start for m in found), len(text)], strict=True)
    ]
    for start, end in spans if found else ():
        check_length(end - start, line(start))
    gaps = [_PAGE_NUMBER.sub("", text[start:end]) for start, end in spans]
    headings = [heading(gap, first=not at) for at, gap in enumerate(gaps[:-1])]
    blocks: list[_Block] = []
    shared: list[tuple[list[_Block], int]] = []
    for at, mark in enumerate(found):
        listing, head = next(waiting) if mark.kind == "listing" else None, headings[at]
        if listing or not blocks or _opens(blocks[-1], found[at : at + 3], headings[at : at + 3]):
            named = text.find(head.name, spans[at][0] + len(head.before), mark.start)
            block = _Block(head, line(named if head.name and named >= 0 else mark.start))
            if listing:
                _take_listing(block, listing)
            table = [*table, block] if listing and listing.top == top else [block]
            top = listing.top if listing else 0
            if blocks:
                kind, _, number = blocks[-1].parts[-1]
                blocks[-1].parts[-1] = kind, block.heading.before, number
            else:
                block.parts.append(("lead", block.heading.before, 1))
            block.body.keep(
                block.heading.description, line(spans[at][0] + len(head.before) + bool(head.before))
            )
            blocks.append(block)
            check_count(len(blocks))
        block = blocks[-1]
        block.figures |= {
            key: f._replace(line=line(mark.start) + f.line) for key, f in mark.figures.items()
        }
        # Under a table of many, a section is for them all, and other text for none.
        kind = "lead" if listing and len(table) > 1 else mark.kind
        block.parts.append((kind, gaps[at + 1], line(mark.end)))
        if len(table) > 1 and not listing:
            check_count(len(table) * len(gaps[at + 1]) // 500)
            shared.append((table, len(block.parts) - 1))
        for page in _PAGE_NUMBER.finditer(text, *spans[at + 1]):
            block.body.read(page[0], line(page.start()), "kept")
            block.body.assumed.append(f"{page[0]}: taken for a page number")
    for table, at in shared:
        _, _, first = part = table[-1].parts[at]
        for block in table:
            block.parts += [part] * (block is not table[-1])
            block.body.shared_from = min(first, block.body.shared_from)
    return blocks


def _take_listing(block: _Block, listing: Listing) -> None:
    block.line = listing.first
    for label, value, line in listing.values:
        if (key := key_of(label)) == "name":
            before, *above = block.heading
            title = " ".join(text for text in above if text and squashed(text) != squashed(value))
            block.heading = Heading(before, value, "", title)
        elif key in LABELS and value:
            figure, _, remark = (
                value.partition(" ") if re.match(r"\W?\d", value) else (value, "", "")
            )
            block.figures[key] = Figure(label, figure, line, remark)
        elif key in ("attacks", "abilities", "features") and value.strip("-"):
            block.parts.append((key, value, line))
        elif re.fullmatch(r"(?i)rating|damage|dmg|inj(?:ury)?|special.*", label) and block.has(
            "attacks"
        ):
            kind, text, first = block.parts.pop()
            block.parts.append((kind, f"{text}, {label} {value}", first))
        elif value.strip("-"):
            block.parts.append(("lead", value if key else f"{label}: {value}", line))


def _opens(block: _Block, coming: list[Mark], headings: list[Heading]) -> bool:
    """A heading alone will not do, since a page's running head looks like one."""
    mark, head = coming[0], headings[0]
    if mark.figures:
        if block.figures.keys() & mark.figures.keys():
            return True
        return bool(head.features) or (bool(head.name and block.figures) and block.has("attacks"))
    if block.has(mark.kind):
        return True
    if not (head.name and block.figures):
        return False
    # Sections that come first are followed by figures with no heading of their own.
    for later, its in zip(coming[1:], headings[1:], strict=True):
        if its.name or later.figures or later.kind == "listing":
            return bool(later.figures) and not its.name
    return False


def _reading(world: World, sections: Sections, block: _Block) -> Reading:
    head, body = block.heading, block.body
    name, beside, level = parted(head.name)
    if level and "level" not in block.figures:
        block.figures["level"] = Figure("Level", level, block.line)
    body.read(name, block.line)
    body.notes += filter(None, [" ".join(re.findall(r"\[[^\[\]]*\]", name))])
    listed = [beside, head.features, *(text for kind, text, _ in block.parts if kind == "features")]
    features = " ".join(", ".join(filter(None, listed)).split())
    body.read(features, block.line)
    money = 0
    for kind, text, line in block.parts:
        if (
            kind == "money"
            and not money
            and (found := re.fullmatch(r"(\d{1,6})(?: \w+)?\.?", text))
        ):
            money = int(found[1])
            body.read(text, line)
        elif kind == "money":
            body.keep(f"Treasure: {text}", line)
        elif kind != "features":
            sections.read(body, kind, text, line)
    fields = _figures(block.figures, body)
    body.filling = ("adversary", "attacks")
    if not body.attacks and (block.has("attacks") or any("/" in f.text for f in body.flags)):
        body.warn("No attack could be read.")
    elif not body.attacks:
        body.assumed.append("No attacks are given")
    data = {
        "name": body.named(clipped(titled(re.sub(r"\[[^\[\]]*\]", "", name)), 80)),
        "kind": "foe",
        "automatic": True,
        "description": clipped(features.title() if features.isupper() else features),
        "notes": "\n".join(body.notes),
        "money": money,
        "adversary": checked(Adversary, fields | {"attacks": body.attacks}),
        "traits": sections.traits(body),
    }
    return body.reading(
        families.with_abilities(world.traits, checked(TorSheet, data), body.assumed)
    )


def _figures(figures: dict[str, Figure], account: Account) -> Fields:
    fields: Fields = {}
    for key, (title, least, most) in _FIGURES.items():
        account.filling = ("adversary", key)
        fields[key] = usual = 0 if key == "armour" else Adversary.model_fields[key].default
        if key not in figures:
            if account.lacks(title, LABELS[key], usual):
                account.assumed.append(f"{title}: not given, so {usual}")
            continue
        label, printed, line, remark = figures[key]
        if squashed(label).startswith("res"):
            fields["pool"] = title = "Resolve"
        value, whole_text = printed.replace(" ", ""), f"{label} {printed} {remark}".strip()
        with account.trying(whole_text, line, usual):
            if not label:
                raise Refusal(
                    f"{title} has no value of its own. Put a dash for any that is absent."
                )
            if re.fullmatch(r"(?i)-+|none|n/a", value):
                fields[key] = 0 if least <= 0 else usual
                account.assumed += [f"{title}: a dash, so {usual}"] * (least > 0)
            else:
                first = re.sub(r"(?<=\d)[dD]$|(?<=\d)/\d+$", "", value)
                fields[key] = whole(first, title, least, most)
            account.read(f"{label} {printed}", line)
            if re.fullmatch(r"\d+/\d+", value) or re.fullmatch(r"\W*\d[\W\dd]*", remark):
                account.warn(f"{title} has two figures, and the first is taken.", whole_text, line)
            elif key == "parry" and fields[key] > 9:
                account.warn(
                    "An adversary’s Parry is a bonus, and this looks like a TN.", whole_text, line
                )
            account.read(remark, line, "kept")
            account.notes += [f"{title} {value} {remark}".strip()] * bool(remark or "/" in value)
    return fields
