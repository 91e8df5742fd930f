"""AutoGen's web surfers: text read off a screenshot, the text in the viewport, or a text browser's page."""

import re

from hansel_normalizer.pages.view import View

_PAGE = re.compile(
    r"(?:Here is a screenshot of|web browser is open to the page) "
    r"\[(?P<title>[^\n]{0,1000}?)\]\((?P<url>\S*)\)\.(?=\s|$)"
)
_METADATA = "The following metadata was extracted from the webpage:"
_TEXT = re.compile(r"(?:has detected the following text|The following text is visible in the viewport):\n")
_END = re.compile(r"<Image>|<image>|\nHere is a screenshot of the page\.|\nTraceback \(most recent|\nFINAL ANSWER:")
_TRANSCRIBERS_REMARK = re.compile(
    r"(?:Sure|Certainly|Of course|Here is|Here's|Below is|Th(?:is|at) (?:covers|concludes))\b[^\n]{0,200}"
    r"(?:transcri|visible text|text (?:from|on|in) the)[^\n]{0,200}"
)
_TEXT_BROWSER = re.compile(r"Address: (?P<url>[^\n]+)\n(?:Title: (?P<title>[^\n]*)\n)?(?:[^\n]*\n){0,3}?={10,}\n")


def read(observation: str) -> list[View] | None:
    if shown := _TEXT_BROWSER.match(observation):
        url = re.sub(r"^google: ?", "search:?q=", shown["url"]).replace(" ", "+")
        return [View(url=url, title=shown["title"], text=observation[shown.end() :].strip() or None)]
    page = _PAGE.search(observation)
    if not page:
        return None
    body = _END.split(observation[page.end() :], maxsplit=1)[0]
    before, *text = _TEXT.split(body, maxsplit=1)
    shown_text, _, metadata_after = "".join(text).partition(_METADATA)
    metadata = metadata_after or before.partition(_METADATA)[2].removesuffix("Automatic OCR of the page screenshot ")
    lines = [line for line in shown_text.split("\n") if not _TRANSCRIBERS_REMARK.match(line)]
    # Metadata is the page's own, but a reader of the page never sees it.
    view = View(page["url"] or None, page["title"] or None, "\n".join(lines).strip() or None, metadata.strip() or None)
    return [view]
