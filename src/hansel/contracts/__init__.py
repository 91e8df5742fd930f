"""The formats that cross a process boundary, as pydantic models. No I/O happens here."""
