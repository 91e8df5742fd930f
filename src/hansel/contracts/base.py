"""What every contract has in common."""

import re

from pydantic import BaseModel, ConfigDict

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


class Contract(BaseModel):
    """Unknown fields are ignored, so that what a later release writes still opens."""

    model_config = ConfigDict(
        use_attribute_docstrings=True, allow_inf_nan=False, json_schema_serialization_defaults_required=True
    )


def storable(text: str) -> str:
    """`text` without the NULs and lone surrogates that Postgres and UTF-8 refuse."""
    text = text.replace("\x00", "")
    return text if text.isascii() else _LONE_SURROGATE.sub("\ufffd", text)
