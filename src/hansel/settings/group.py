"""The base of each group of settings."""

from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict


class SettingsGroup(BaseModel):
    """A field's docstring is its description in the manual."""

    model_config = ConfigDict(use_attribute_docstrings=True)


def _split_commas(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


CommaList = Annotated[list[str], BeforeValidator(_split_commas)]
