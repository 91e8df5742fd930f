"""Ids derived from content, which is what makes a repeated upload or delivery harmless."""

import hashlib
import json
from uuid import UUID


def derive_id(*parts: object) -> UUID:
    digest = hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).digest()
    return UUID(bytes=digest[:16], version=5)
