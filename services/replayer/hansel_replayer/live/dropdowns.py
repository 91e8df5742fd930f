"""Native dropdowns, whose popups a headless browser never paints. The reviewer's own browser lists the options."""

from playwright.async_api import ElementHandle, Frame

from hansel.contracts.live import Menu

_CHOICE_TIMEOUT_MS = 2_000
_OPENED = "window[Symbol.for('hansel.live.select')]"
# The limits keep a menu within one NATS message.
_DESCRIBE = """(select) => {
  const clip = (text) => text.trim().slice(0, 100).toWellFormed();
  return {
    label: clip(select.ariaLabel ?? select.labels[0]?.firstChild?.textContent ?? "") || "Options",
    selected: select.selectedIndex,
    options: [...select.options].slice(0, 1000).map((option) => ({
      label: clip(option.label),
      disabled: option.hidden || option.matches(":disabled"),
      group: option.parentNode.localName === "optgroup" ? clip(option.parentNode.label) : null,
    })),
  };
}"""


class Dropdowns:
    def __init__(self) -> None:
        self._opened: ElementHandle | None = None
        self._is_expected = False

    def expect(self) -> None:
        """Each input may open one menu. A page that reports more by itself is ignored."""
        self._is_expected = True

    async def open(self, frame: Frame) -> Menu | None:
        """The menu of the dropdown that `page.js` last saw pressed in `frame`."""
        if not self._is_expected:
            return None
        self._is_expected = False
        self._opened = select = (await frame.evaluate_handle(_OPENED)).as_element()
        if select is None or (box := await select.bounding_box()) is None:
            return None
        place = {"left": box["x"], "bottom": box["y"] + box["height"], "width": box["width"]}
        return Menu.model_validate({**await select.evaluate(_DESCRIBE), **place})

    async def choose(self, index: int) -> None:
        select, self._opened = self._opened, None
        if select:
            await select.select_option(index=index, force=True, timeout=_CHOICE_TIMEOUT_MS)
