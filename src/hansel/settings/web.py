"""The review app."""

from datetime import timedelta

from pydantic import Field, PositiveFloat

from hansel.settings.group import CommaList, SettingsGroup


class WebSettings(SettingsGroup):
    """The review app."""

    session_hours: PositiveFloat = 168
    """How long a sign-in lasts, unless its key is revoked sooner."""
    web_origins: CommaList = []
    """The app's public origins, such as `https://hansel.example`. Needed only if a proxy rewrites the Host header."""
    review_sample: float = Field(default=0.2, ge=0, le=1)
    """The share of the review queue that is drawn at random and not by risk."""
    review_lease_seconds: PositiveFloat = 600
    """How long the queue holds a run for a reviewer who has gone quiet."""

    @property
    def review_lease(self) -> timedelta:
        return timedelta(seconds=self.review_lease_seconds)
