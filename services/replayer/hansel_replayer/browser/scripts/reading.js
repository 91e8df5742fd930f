// The page's text, with a map from its offsets back to the nodes that show it.

const MAX_TEXT = 2_000_000;
const UNREAD = new Set([
  "script",
  "style",
  "noscript",
  "template",
  "head",
  "iframe",
  "title",
  "desc",
  "canvas",
  OVERLAY,
]);

// Each is {start, end, node}. A text node's offsets are those of its data; an element stands for all of its stretch.
let stretches = [];

function shownValue(field) {
  if (field.localName === "select") return [...field.selectedOptions].map((option) => option.label).join(", ");
  return isSecret(field) || isOn(field) !== null ? "" : field.value;
}

// What logs print of an element and the eye may not see: its names, with its value or its options.
function labelsOf(element) {
  if (!isField(element)) {
    return ["aria-label", "alt", "title"].map((name) => tidy(attributeOf(element, name))).filter(Boolean);
  }
  const names = namesOf(element);
  const labels = [`${names[0] ?? ""}: ${shownValue(element)}`, ...names.slice(1)];
  if (element.localName === "select") labels.push([...element.options].map((option) => option.label).join(" "));
  return labels;
}

function separatorOf(element, display) {
  if (element.localName === "br") return "\n";
  if (display === "inline" || display === "contents") return "";
  if (display.startsWith("inline") || display === "table-cell") return " ";
  const layout = getComputedStyle(parentOf(element) ?? element);
  return layout.display.endsWith("flex") && layout.flexDirection.startsWith("row") ? " " : "\n";
}

function read(spared) {
  let text = "";
  const [labels, switches] = [[], []];
  let asksPassword = false;
  stretches = [];
  const add = (words, node) => {
    stretches.push({ start: text.length, end: text.length + words.length, node });
    text += words;
  };
  const visit = (element) => {
    if (UNREAD.has(element.localName) || text.length > MAX_TEXT) return;
    const style = getComputedStyle(element);
    if (isOn(element) !== null && isShown(faceOf(element))) switches.push([namesOf(element)[0] ?? "", isOn(element)]);
    if (style.display === "none" || (style.display !== "contents" && !element.checkVisibility())) return;
    const visible = style.visibility === "visible";
    if (visible) labels.push(...labelsOf(element).map((label) => [label, element]));
    const separator = separatorOf(element, style.display);
    text += separator;
    if (isField(element)) {
      if (visible) add(shownValue(element), element);
      asksPassword ||= visible && element.type === "password";
    } else {
      const keepsLines = style.whiteSpaceCollapse?.startsWith("preserve");
      const folded = element.localName === "details" && !element.open;
      for (const child of drawnChildren(element)) {
        if (isElement(child)) visit(child);
        else if (child.nodeType === Node.TEXT_NODE && visible && !folded) {
          add(keepsLines ? child.data : child.data.replace(/[\n\r\t]/g, " "), child);
        }
      }
    }
    text += separator;
  };
  if (document.documentElement && isBigEnough()) visit(document.documentElement);
  const shown = text.toWellFormed();
  for (const [label, element] of labels) {
    text += "\n";
    add(label, element);
  }
  const unseen = text.slice(shown.length).toWellFormed();
  return {
    shown,
    unseen,
    switches,
    asksPassword,
    hasBanner: hasBanner(spared),
    title: String(builtIn(document, "title")).toWellFormed(),
  };
}

// The parts of nodes that lie between two offsets of the last reading.
function partsBetween(start, end) {
  return stretches
    .filter((stretch) => stretch.start < end && stretch.end > start && stretch.node.isConnected)
    .map(({ node, ...stretch }) => ({
      node,
      from: Math.max(start - stretch.start, 0),
      to: Math.min(end, stretch.end) - stretch.start,
    }))
    .filter(({ node, from, to }) => node.nodeType !== Node.TEXT_NODE || node.data.slice(from, to).trim());
}
