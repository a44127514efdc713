"""Portraits. A sheet holds only its picture's digest, so that is all that undo data holds."""

from hashlib import blake2s

from weregild.core.commands.sheets import SetField
from weregild.service.campaign import Campaign, Outcome


def set_portrait(campaign: Campaign, who: str, picture: bytes) -> Outcome:
    digest = blake2s(picture, digest_size=12).hexdigest()
    with campaign.journal.transaction():
        campaign.journal.file.put_picture(digest, picture)
        return campaign.perform(SetField(who=who, path=("portrait",), value=digest))
