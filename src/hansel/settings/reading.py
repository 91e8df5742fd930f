"""Reading logs."""

from pydantic import ByteSize

from hansel.settings.group import SettingsGroup


class ReadingSettings(SettingsGroup):
    """Reading logs."""

    max_upload_size: ByteSize = ByteSize(256 * 2**20)
    """The largest upload."""
