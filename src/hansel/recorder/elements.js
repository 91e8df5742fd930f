// What the reader and the watcher both need to know about an element.

const SECRET_AUTOCOMPLETE = /password|one-time-code|cc-number|cc-csc/i;
const SECRET_NAME = /pass(word|wd|code|phrase)|(^|[^a-z])(pwd|pin|otp|cvv|cvc)([^a-z]|$)/i;
const TAG_ROLES = { button: "button", summary: "button", textarea: "textbox", option: "option", img: "img" };
const TEXT_ROLES = ["textbox", "searchbox", "spinbutton", "combobox"];

// A "show password" button turns the field into plain text, so a field that was secret once stays secret.
const secretFields = (window[Symbol.for("hansel.secretFields")] ??= new WeakSet());

const squeeze = (text) => (text ?? "").replace(/\s+/g, " ").trim();

function isSecret(element) {
  if (element.localName !== "input" || !TEXT_ROLES.includes(roleOf(element))) return false;
  if (
    element.type === "password" ||
    SECRET_AUTOCOMPLETE.test(element.getAttribute("autocomplete") ?? "") ||
    SECRET_NAME.test(`${element.name} ${element.id} ${nameOf(element)}`) ||
    (getComputedStyle(element).webkitTextSecurity ?? "none") !== "none"
  ) {
    secretFields.add(element);
  }
  return secretFields.has(element);
}

function roleOf(element) {
  const stated = element.getAttribute("role");
  if (stated) return stated.split(" ")[0];
  switch (element.localName) {
    case "a":
      return element.hasAttribute("href") ? "link" : null;
    case "select":
      return element.multiple || element.size > 1 ? "listbox" : "combobox";
    case "input":
      return element.list ? "combobox" : (INPUT_ROLES[element.type] ?? "textbox");
    default:
      return element.isContentEditable ? "textbox" : (TAG_ROLES[element.localName] ?? null);
  }
}

function childrenOf(node) {
  const slotted = node.localName === "slot" ? node.assignedNodes() : [];
  return slotted.length ? slotted : [...(node.shadowRoot ?? node).childNodes];
}

function wordsIn(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node.nodeType !== Node.ELEMENT_NODE) return "";
  if (node.matches("input, select, textarea, script, style, [aria-hidden=true]")) return "";
  const { display } = getComputedStyle(node);
  if (display === "none") return "";
  const words = node.getAttribute("aria-label") ?? node.getAttribute("alt") ?? childrenOf(node).map(wordsIn).join("");
  return display === "inline" ? words : ` ${words} `;
}

// The common steps of the accessible name computation.
function nameOf(element) {
  const labelledBy = (element.getAttribute("aria-labelledby") ?? "").split(/\s+/).filter(Boolean);
  const holdsTypedText = element.isContentEditable || TEXT_ROLES.includes(roleOf(element));
  const candidates = [
    labelledBy.map((id) => element.getRootNode().getElementById?.(id)?.textContent ?? "").join(" "),
    element.getAttribute("aria-label"),
    [...(element.labels ?? [])].map(wordsIn).join(" "),
    element.localName === "input" && roleOf(element) === "button" ? element.alt || element.value : "",
    holdsTypedText ? "" : wordsIn(element),
    element.getAttribute("title"),
    element.getAttribute("placeholder"),
  ];
  return (candidates.map(squeeze).find(Boolean) ?? "").slice(0, 200);
}

// Playwright's CSS, in which a space also steps into an open shadow root.
function selectorOf(element) {
  const root = element.getRootNode();
  const path = [];
  for (let node = element; node; node = node.parentElement) {
    const landmark = landmarksOf(node).find((selector) => root.querySelectorAll(selector).length === 1);
    const siblings = [...(node.parentNode?.children ?? [])].filter((other) => other.localName === node.localName);
    const place = siblings.length > 1 ? `:nth-of-type(${siblings.indexOf(node) + 1})` : "";
    path.unshift(landmark ?? CSS.escape(node.localName) + place);
    if (landmark) break;
  }
  return (root instanceof ShadowRoot ? `${selectorOf(root.host)} ` : "") + path.join(" > ");
}

// Classes are left out, as are ids that look generated: both change from one build of a site to the next.
function landmarksOf(element) {
  const tag = CSS.escape(element.localName);
  const having = (name) =>
    element.getAttribute(name) ? `[${name}=${JSON.stringify(element.getAttribute(name))}]` : "";
  const id = element.getAttribute("id") ?? "";
  return [
    having("data-testid"),
    /^[a-z][\w-]*$/i.test(id) && !/\d{3}|\d[a-z]+\d/i.test(id) && `#${id}`,
    having("name") && tag + having("name") + (element.matches("[type=radio], [type=checkbox]") ? having("value") : ""),
    having("href") && tag + having("href"),
    having("aria-label") && tag + having("aria-label"),
  ].filter(Boolean);
}
