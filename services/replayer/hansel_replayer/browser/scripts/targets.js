// Describes the elements that an action may have meant. Python chooses among them, and judges the harm.

const CONTROLS =
  "a, button, input, select, textarea, summary, label, [role], [tabindex], [onclick], [contenteditable], [aria-label], [title]";
const MANY_CONTROLS = 500;
const MAX_CANDIDATES = 4000;
const squash = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");

let offered = [];

// A test of whether an element's whole text is one of `phrases`.
function saying(phrases) {
  const wanted = new Set(phrases.map(squash).filter(Boolean));
  const longest = 3 * Math.max(0, ...phrases.map((phrase) => phrase.length)) + 200;
  return (element) => {
    const text =
      element.localName === "img" ? element.alt : element.childElementCount < 12 ? builtIn(element, "textContent") : "";
    return text.length < longest && wanted.has(squash(text));
  };
}

// Naming every link of a long page is slow, so there only those that begin like one of `phrases` are kept.
function likely(elements, phrases) {
  if (elements.length < MANY_CONTROLS || !phrases.length) return elements;
  const openings = phrases.map((phrase) => squash(phrase).slice(0, 5)).filter(Boolean);
  const begins = (link) =>
    openings.some((opening) => squash(`${link.ariaLabel}${link.title}${link.textContent}`).includes(opening));
  return elements.filter(
    (element) => element.localName !== "a" || element.querySelector("img, svg") || begins(element),
  );
}

// `selected` are the elements that the logged selector finds, and `phrases` what the log called the element.
function candidates(selected, phrases) {
  if (!isBigEnough()) return "[]";
  const [says, chosen] = [saying(phrases), new Set(selected)];
  const others = allElements().filter(
    (element) => !chosen.has(element) && (matches(element, CONTROLS) || says(element)),
  );
  // A select that a widget has replaced is hidden, yet still works.
  const usable = (element) =>
    isShown(faceOf(element)) || (element.localName === "select" && isShown(parentOf(element)));
  offered = [...selected, ...likely(others, phrases)].filter(usable).slice(0, MAX_CANDIDATES);
  const indexes = new Map(offered.map((element, index) => [element, index]));
  return toJson(
    offered.map((element) => ({
      tag: element.localName,
      role: roleOf(element),
      names: namesOf(element).map((name) => name.toWellFormed()),
      attributes: Object.fromEntries(
        ["id", "name", "type", "value"].map((name) => [name, tidy(attributeOf(element, name))]),
      ),
      href: element.localName === "a" && typeof element.href === "string" ? element.href : "",
      selected: chosen.has(element),
      editable: isEditable(element),
      focused: element.getRootNode().activeElement === element,
      within: [
        ...ancestry(element)
          .slice(1)
          .filter((e) => builtIn(e, "control") !== element),
        builtIn(element, "control"),
      ]
        .map((e) => indexes.get(e))
        .filter((i) => i !== undefined),
    })),
  );
}

// Logs leave out hovering, and a section that was open may now begin folded. This opens the sections around a hidden
// element that says one of `phrases`, and returns what to hover over to show it.
function unfold(phrases) {
  const says = saying(phrases);
  const hidden = allElements().find((element) => matches(element, CONTROLS) && says(element) && !isShown(element));
  const around = ancestry(hidden);
  for (const section of around.filter((element) => element.localName === "details")) section.open = true;
  const shown = around.find(isShown);
  return shown && !matches(shown, "html, body") ? shown : null;
}

const offeredElement = (index) => offered[index];

function focusedElement() {
  let element = document.activeElement;
  while (element && shadowOf(element)?.activeElement) element = shadowOf(element).activeElement;
  return element ?? document.documentElement;
}

const isEditable = (element) =>
  element.isContentEditable ||
  (matches(element, "input, textarea") && !/^(button|checkbox|radio)$/.test(roleOf(element)));

// The field that a wrapper or a label stands for.
function fieldOf(element) {
  if (isField(element) || element.isContentEditable) return element;
  const inner = allElements(shadowOf(element) ?? element).filter((e) => isField(e) && e.type !== "hidden");
  return builtIn(element, "control") ?? (inner.length === 1 ? inner[0] : element);
}

function describeForm(form, submitter) {
  const attribute = (name) => submitter?.getAttribute(`form${name}`) ?? attributeOf(form, name) ?? "";
  const members = [...builtIn(form, "elements")];
  const button = submitter ?? members.find((member) => /submit|image/.test(member.type));
  const fields = members.filter((member) => isField(member) && roleOf(member) !== "button" && isShown(faceOf(member)));
  return {
    method: (form.querySelector("[name=_method]")?.value ?? attribute("method")).toLowerCase(),
    action: URL.parse(attribute("action"), document.baseURI)?.href ?? "",
    label: ["role", "id", "name", "class", "aria-label"].map((name) => attributeOf(form, name) ?? "").join(" "),
    button: button ? (namesOf(button)[0] ?? "") : "",
    fields: fields.map((field) => ({
      type: field.type,
      label: `${field.name} ${namesOf(field)[0] ?? ""}`,
      secret: isSecret(field),
    })),
  };
}

function isAtCounter() {
  const isMessage = (field) =>
    field.value && (field.type === "email" || (field.type === "textarea" && roleOf(field) === "textbox"));
  const fields = allElements().filter((element) => isField(element) && (isSecret(element) || isMessage(element)));
  return /\b(checkout|payment|billing|cart|basket)\b/i.test(location.pathname) || fields.some(isShown);
}

// What working `element` would set off. A click on a word inside a button is a click on the button.
function consequences(element) {
  const acting = ancestry(element).find((e) =>
    matches(e, "a, button, input, select, textarea, label, [role=button], [onclick]"),
  );
  const control = acting?.control ?? acting ?? element;
  const submits = matches(control, "button, input") && /submit|image/.test(control.type);
  const href = control.localName === "a" ? (attributeOf(control, "href") ?? "") : "";
  const scripted = matches(
    control,
    "[onclick], [role=button], [data-method], [data-turbo-method], [hx-post], [hx-delete]",
  );
  const box = ancestry(control).find((e) => matches(e, "dialog, [role=dialog], [role=alertdialog]"));
  return {
    tag: control.localName,
    type: control.localName === "input" ? control.type : "",
    role: roleOf(control),
    names: [...new Set([...namesOf(control), ...namesOf(element)])],
    identifiers: ["id", "name", "class", "data-action", "data-method", "data-turbo-method"]
      .map((name) => attributeOf(control, name) ?? "")
      .join(" "),
    link: /^(#|javascript:|$)/i.test(href) ? "" : (URL.parse(href, document.baseURI)?.href ?? ""),
    scripted,
    unfolds: matches(control, "summary, [aria-haspopup=listbox]"),
    editable: isEditable(control),
    at_counter: isAtCounter(),
    secret: isField(control) && isSecret(control),
    submits,
    dialog: box ? tidy(wordsIn(box)) : "",
    form: builtIn(control, "form") ? describeForm(builtIn(control, "form"), submits ? control : null) : null,
  };
}

const optionsOf = (select) => [...(select.options ?? [])].map((option) => [tidy(option.label), option.value]);
