"""What could not be read, and how it is told."""

from dataclasses import dataclass

from hansel_normalizer.loose import as_object


@dataclass(frozen=True)
class Problem:
    """Something that could not be read."""

    where: str
    """The file, and the line or item in it."""
    message: str
    fatal: bool
    """Whether a file or a run was lost. Otherwise this is a warning."""

    def __str__(self) -> str:
        return f"{self.where}: {self.message}"


def why_not_a_run(value: object) -> str:
    """Says what a JSON value is, when no format knows it."""
    found = as_object(value)
    label = str(found.get("format"))
    if label.startswith("hansel.trajectory/"):
        return "this is a later version of hansel.trajectory than this release reads. Upgrade HANSEL."
    if label.startswith("hansel.report/"):
        return "not a run: it is a HANSEL report. Give the log that it was made from."
    if "encrypted_data" in found:
        return "not a run: it is encrypted. Decrypt it first; for HAL traces, with hal-decrypt."
    if isinstance(found.get("steps"), list):
        return 'not a run in a known format. If these are HANSEL steps, add "format": "hansel.trajectory/1".'
    keys = ", ".join(key[:30] for key in list(found)[:6])
    what = f"a JSON object with the keys {keys}" if keys else "JSON"
    return f"not a run: it is {what}, in no known format. `hansel formats` lists those that can be read."
