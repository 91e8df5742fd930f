// Runs in every frame of a live view. It reports the cursor and dropdowns, which a screencast does not show.
(() => {
  const OPENED = Symbol.for("hansel.live.select");
  if (OPENED in window) return;
  window[OPENED] = null;

  const report = (kind, value) => window.hanselLive(kind, value).catch(() => {});
  const isDropdown = (node) =>
    node instanceof HTMLSelectElement &&
    !node.multiple &&
    node.size <= 1 &&
    !node.matches(":disabled") &&
    getComputedStyle(node).appearance !== "base-select";

  function open(event) {
    const [element] = event.composedPath();
    if (!event.isTrusted || !isDropdown(element)) return;
    event.preventDefault();
    element.focus();
    window[OPENED] = element;
    report("menu", "");
  }

  addEventListener("mousedown", open, true);
  addEventListener(
    "keydown",
    (event) =>
      (event.altKey ? event.key.startsWith("Arrow") : event.key === " " || event.key === "Enter") && open(event),
    true,
  );
  addEventListener(
    "mouseover",
    (event) => {
      const [element] = event.composedPath();
      if (element instanceof Element) report("cursor", getComputedStyle(element).cursor);
    },
    true,
  );
})();
