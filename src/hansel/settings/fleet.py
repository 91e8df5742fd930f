"""Rate limits, retention, webhooks and blob storage."""

from hansel.settings.group import SettingsGroup


class FleetSettings(SettingsGroup):
    """Rate limits, retention, webhooks and blob storage."""
