// Single-key shortcuts. A key presses the visible control whose data-key names it.
const toggle = document.querySelector("[data-keys-switch]");
const TAKES_KEYS = "input:not([type=checkbox]), select, textarea, dialog, form[popover], .live";

function controlFor(key) {
  const scope = document.fullscreenElement ?? document;
  const controls = scope.querySelectorAll(`[data-key="${CSS.escape(key)}"]`);
  return [...controls].find((control) => control.checkVisibility() && !control.disabled);
}

function moveAmongRows(by) {
  const rows = [...document.querySelectorAll(".row-link")].filter((row) => row.checkVisibility());
  rows[Math.max(0, rows.indexOf(document.activeElement) + by)]?.focus();
}

document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape" && event.target.matches("textarea")) event.target.blur();
  if (!toggle?.checked || event.target.closest(TAKES_KEYS)) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const control = controlFor(key);
  if (control) {
    event.preventDefault();
    // A key held down must not decide run after run.
    if (event.repeat) return;
    if (control.matches("input")) control.focus();
    else control.click();
  } else if (key === "j" || key === "k") {
    moveAmongRows(key === "j" ? 1 : -1);
  }
});

toggle?.addEventListener("change", () => localStorage.setItem("hansel-keys", toggle.checked ? "on" : "off"));
try {
  if (toggle) toggle.checked = localStorage.getItem("hansel-keys") !== "off";
} catch {
  // A mailed report may be opened where storage is forbidden.
}
