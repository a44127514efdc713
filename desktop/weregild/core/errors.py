"""Failures that the GM should read about, as opposed to bugs."""


class WeregildError(Exception):
    """A failure whose message is written for the GM."""


class Refusal(WeregildError):
    """The request makes no sense as things stand. Nothing was changed."""
