// Reads one frame as lines of visible text, with a line for the state of each control.

const UNREAD = "script, style, noscript, template, iframe, object, datalist";
const STATES = { checked: "aria-checked", pressed: "aria-pressed", selected: "aria-selected" };

function stateOf(element) {
  if (element.checked === true) return "checked";
  return Object.keys(STATES).find((state) => element.getAttribute(STATES[state]) === "true");
}

function valueOf(control) {
  if (control.localName === "select") return [...control.selectedOptions].map((option) => option.label).join(", ");
  return control.type === "checkbox" || control.type === "radio" ? "" : control.value;
}

function read(_root, mask) {
  const lines = [""];
  const secrets = [];
  const legible = [];
  const write = (text) => (lines[lines.length - 1] += text);
  const breakLine = () => lines.push("");

  function writeControl(element, role, value) {
    const name = nameOf(element);
    const state = stateOf(element);
    lines.push(
      `- ${role}${name && ` ${JSON.stringify(name)}`}${state ? ` [${state}]` : ""}${value && `: ${value}`}`,
      "",
    );
  }

  function writeField(field) {
    if (roleOf(field) === "button") return write(` ${nameOf(field)} `);
    if (!isSecret(field) || !field.value) return writeControl(field, roleOf(field), valueOf(field));
    secrets.push(field.value);
    if (field.type !== "password") legible.push(selectorOf(field));
    writeControl(field, roleOf(field), mask);
  }

  function visit(element, inRow) {
    if (element.matches(UNREAD)) return;
    const style = getComputedStyle(element);
    const visible = style.visibility === "visible";
    // A styled checkbox is often a hidden one behind a visible label.
    const shown = (node) => node.checkVisibility({ visibilityProperty: true });
    if (element.matches("input, select, textarea")) {
      if (shown(element) || [...(element.labels ?? [])].some(shown)) writeField(element);
      return;
    }
    if (style.display !== "contents" && !element.checkVisibility()) return;
    if (element.localName === "br") return inRow ? write(" ") : breakLine();
    if (element.localName === "img") return visible && write(` ${element.alt} `);
    // A label's words are on its control's line.
    if (element.localName === "label" && element.control?.matches("input, select, textarea")) {
      return element.contains(element.control) && visit(element.control, inRow);
    }
    if (visible && element.matches("button, [role=tab], [role=checkbox], [role=radio], [role=switch], [role=option]")) {
      if (stateOf(element)) return writeControl(element, roleOf(element), "");
    }

    const inline = style.display === "inline" || style.display === "contents";
    const staysOnLine = inRow || style.display.startsWith("inline");
    const separate = inline ? () => {} : staysOnLine ? () => write(" ") : breakLine;
    if (style.display === "table-cell" && element.previousElementSibling) write(" | ");
    separate();
    const folded = element.localName === "details" && !element.open;
    // A table that lays out a whole page is not a row of data.
    const row = inRow || (style.display === "table-row" && !element.querySelector("table, p, li"));
    for (const child of childrenOf(element)) {
      if (child.nodeType === Node.ELEMENT_NODE) visit(child, row);
      else if (child.nodeType === Node.TEXT_NODE && visible && !folded) {
        write(style.whiteSpace.startsWith("pre") ? child.data : child.data.replace(/\s+/g, " "));
      }
    }
    separate();
  }

  if (innerWidth > 1 && innerHeight > 1) visit(document.body ?? document.documentElement, false);
  const text = lines.join("\n").split("\n").map(squeeze).filter(Boolean).join("\n");
  // Tells the watcher to report any scrolling that it has not reported yet.
  window.dispatchEvent(new Event("hansel:observe"));
  return { url: location.href, title: document.title, text, secrets, legible };
}
