// The page as it is drawn: through shadow roots and slots, with the roles and names of its controls.

const OVERLAY = "hansel-overlay";
const shadowRoots = new WeakMap();

// Remembering each root as it is made reaches the closed ones too.
const attachShadow = Element.prototype.attachShadow;
Element.prototype.attachShadow = function (options) {
  const root = attachShadow.call(this, options);
  shadowRoots.set(this, root);
  watchMutations(root);
  return root;
};

const shadowOf = (element) => element.shadowRoot ?? shadowRoots.get(element);
const parentOf = (node) => node.assignedSlot ?? builtIn(node, "parentElement") ?? builtIn(node, "parentNode")?.host;
const tidy = (text) => (text ?? "").replace(/\s+/g, " ").trim().slice(0, 400);

function drawnChildren(element) {
  const assigned = element.localName === "slot" ? element.assignedNodes() : [];
  return assigned.length ? assigned : builtIn(shadowOf(element) ?? element, "childNodes");
}

function allElements(root = document, found = []) {
  for (const element of builtIn(root, "querySelectorAll").call(root, "*")) {
    found.push(element);
    const shadow = shadowOf(element);
    if (shadow) allElements(shadow, found);
  }
  return found;
}

function ancestry(node) {
  const chain = [];
  for (; node; node = parentOf(node)) chain.push(node);
  return chain;
}

function isShown(element) {
  if (!element.checkVisibility({ visibilityProperty: true })) return false;
  const box = element.getBoundingClientRect();
  return box.width > 1 && box.height > 1 && box.right + scrollX > -2000;
}

const isBigEnough = () => innerWidth > 20 && innerHeight > 20;

const TAG_ROLES = { button: "button", summary: "button", select: "combobox", textarea: "textbox", option: "option" };

function roleOf(element) {
  const stated = attributeOf(element, "role");
  if (stated) return stated.split(" ")[0];
  if (element.localName === "input") return element.type === "hidden" ? "" : (INPUT_ROLES[element.type] ?? "textbox");
  if (element.localName === "a") return "link";
  return TAG_ROLES[element.localName] ?? (element.hasAttribute("contenteditable") ? "textbox" : "");
}

const isField = (element) => matches(element, "input, select, textarea");

function isSecret(field) {
  const hints = `${field.getAttribute("autocomplete")} ${field.name} ${field.id}`;
  return field.type === "password" || /\bcc-|one-time-code|passw|card.?n(um|o)|\b(cvv|cvc|iban|otp)\b/i.test(hints);
}

// An element's words, without those of the fields inside it, as in <label>Sort <select>...
function wordsIn(node, budget = { nodes: 300 }) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (!isElement(node) || budget.nodes-- < 0) return "";
  if (matches(node, "select, textarea, script, style, [hidden]")) return " ";
  if (node.localName === "img") return ` ${node.alt} `;
  return ` ${[...drawnChildren(node)].map((child) => wordsIn(child, budget)).join("")} `;
}

// Everything that a log may have called the element, the accessible name first.
function namesOf(element) {
  const ids = (attributeOf(element, "aria-labelledby") ?? "").split(/\s+/);
  const labelling = ids.map((id) => element.getRootNode().getElementById?.(id)).filter(Boolean);
  const names = [
    labelling.map((label) => wordsIn(label)).join(" "),
    attributeOf(element, "aria-label"),
    ...[...(builtIn(element, "labels") ?? [])].map((label) => wordsIn(label)),
    element.localName === "input" && roleOf(element) === "button" ? element.value || element.type : "",
    isField(element) ? "" : wordsIn(element),
    ...["placeholder", "title", "alt"].map((name) => attributeOf(element, name)),
    element.querySelector(":scope > svg[aria-label]")?.getAttribute("aria-label"),
  ];
  const given = [...new Set(names.map(tidy).filter(Boolean))];
  return given.length || !isField(element) ? given : [wordsBeside(element)].filter(Boolean);
}

// What a person would take for the label of a field that has none: the words before it, or after a tick box.
function wordsBeside(field) {
  const side = isOn(field) === null ? "previousSibling" : "nextSibling";
  for (const start of [field, field.parentNode]) {
    for (let node = start?.[side]; node && !matches(node, "input, select, textarea, button"); node = node[side]) {
      const words = tidy(wordsIn(node));
      if (words) return words.length < 60 ? words : "";
    }
  }
  return "";
}

// Whether a tick box, toggle or tab is on; null for anything else.
function isOn(element) {
  if (matches(element, "input[type=checkbox], input[type=radio]")) return element.checked;
  const state = ["aria-checked", "aria-pressed", "aria-selected"]
    .map((name) => attributeOf(element, name))
    .find(Boolean);
  return state ? state === "true" : null;
}

// What a person clicks to work a control: its label, where the control itself is styled away.
function faceOf(element) {
  const drawn = isShown(element) && getComputedStyle(element).opacity !== "0";
  return drawn ? element : ([...(builtIn(element, "labels") ?? [])].find(isShown) ?? element);
}

function isScroller(element) {
  const root = element === document.documentElement;
  const bodyScrollsPage =
    element === builtIn(document, "body") && getComputedStyle(document.documentElement).overflow === "visible";
  return !root && !bodyScrollsPage && /auto|scroll|hidden/.test(getComputedStyle(element).overflow);
}
