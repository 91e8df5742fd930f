"""docs/configuration.md is written from the settings. To renew it: `python -m tests.hansel.test_settings`."""

import re
from pathlib import Path

import pytest
from pydantic import ByteSize

from hansel.errors import MisconfiguredError
from hansel.settings import Settings, load_settings
from hansel.settings.group import SettingsGroup

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "docs" / "configuration.md"
OPENING = """# Configuration

Every setting is an environment variable. Give all services the same values. Sizes take units, such as `64MiB`.
A value that cannot be used stops the command, with a message that names the variable.
"""


def shown(default):
    if default is None or default == []:
        return ""
    return f"`{default.human_readable().replace('.0', '') if isinstance(default, ByteSize) else str(default).lower()}`"


def configuration_page():
    parts = [OPENING]
    for group in (base for base in Settings.__bases__ if issubclass(base, SettingsGroup)):
        rows = [
            f"| `HANSEL_{name.upper()}` | {shown(field.default)} | {' '.join(field.description.split())} |\n"
            for name, field in group.model_fields.items()
        ]
        parts.append(
            f"## {group.__doc__.rstrip('.')}\n\n| Variable | Default | Meaning |\n|---|---|---|\n{''.join(rows)}"
        )
    return "\n".join(parts)


def test_the_manual_lists_every_setting():
    assert PAGE.read_text() == configuration_page(), __doc__


def test_every_variable_that_docs_and_messages_name_is_a_setting():
    files = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("src/**/*.py"), *ROOT.glob("services/**/*.py")]
    named = {name for file in files for name in re.findall(r"\bHANSEL_([A-Z0-9_]*[A-Z0-9])\b", file.read_text())}

    assert named - {name.upper() for name in Settings.model_fields} <= {"NAME", "DEMO_QUICK"}


def test_each_bad_value_is_named_without_being_repeated(monkeypatch):
    monkeypatch.setenv("HANSEL_CONCURRENCY", "plenty")
    monkeypatch.setenv("HANSEL_REPLAY", "sometimes")

    with pytest.raises(MisconfiguredError) as raised:
        load_settings()

    assert set(re.findall(r"HANSEL_\w+", str(raised.value))) == {"HANSEL_CONCURRENCY", "HANSEL_REPLAY"}
    assert "plenty" not in str(raised.value)


if __name__ == "__main__":
    PAGE.write_text(configuration_page())
