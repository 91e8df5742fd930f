// Reports what is done in one frame, whichever Playwright call or mouse position did it.

const CLICKABLE = `a[href], button, summary, input, textarea, select, label, [onclick], [role=button], [role=link],
  [role=tab], [role=option], [role^=menuitem], [role=checkbox], [role=radio], [role=switch], [role=combobox]`;
const TICKABLE = "input[type=checkbox], input[type=radio]";
const KEYS = ["Enter", "Escape", "ArrowUp", "ArrowDown"];

function watch(binding) {
  const installed = Symbol.for(binding);
  if (window[installed]) return;
  window[installed] = true;

  const isTop = window === top;
  const scrolledBoxes = new Set();
  let position = "0,0";
  let enterIsDown = false;

  const report = (event) =>
    window[binding](JSON.stringify({ url: isTop ? location.href : null, ...event })).catch(() => {});
  const targetOf = (element) => ({
    role: roleOf(element),
    name: nameOf(element) || null,
    selector: selectorOf(element),
  });
  const listen = (type, listener) => window.addEventListener(type, listener, { capture: true, passive: true });

  function reportScrolling() {
    const now = `${Math.round(scrollX)},${Math.round(scrollY)}`;
    if (isTop && now !== position) report({ kind: "action", action: { type: "scroll", value: now } });
    position = now;
    for (const box of [...scrolledBoxes].filter((box) => box.isConnected)) {
      const value = `${Math.round(box.scrollLeft)},${Math.round(box.scrollTop)}`;
      report({ kind: "action", action: { type: "scroll", target: { selector: selectorOf(box) }, value } });
    }
    scrolledBoxes.clear();
  }

  function act(type, element, value) {
    reportScrolling();
    const target = element.matches("html, body") ? null : targetOf(element);
    report({ kind: "action", action: { type, target, value }, secret: type === "type" && isSecret(element) });
  }

  listen("hansel:observe", reportScrolling);
  listen(
    "scroll",
    ({ target }) => target instanceof Element && !target.matches("input, textarea") && scrolledBoxes.add(target),
  );
  listen("keyup", () => (enterIsDown = false));

  listen("click", (event) => {
    // The page's own script made this click, or Enter did by submitting a form. Replaying the cause repeats it.
    if (!event.isTrusted || enterIsDown) return;
    const path = event.composedPath().filter((node) => node instanceof Element);
    // This may be the click on "show password", and so the last chance to see which fields are secret.
    path[0].getRootNode().querySelectorAll("input[type=password]").forEach(isSecret);
    const element = path.find((node) => node.matches(CLICKABLE)) ?? path[0];
    if (!element.control && !element.matches(`select, ${TICKABLE}`)) act("click", element);
  });

  listen("input", (event) => {
    const [element] = event.composedPath();
    if (!(element instanceof Element)) return;
    if (element.localName === "select") act("select", element, element.selectedOptions[0]?.label);
    else if (element.matches(TICKABLE)) act("check", element, String(element.checked));
    else if (element.matches("input:not([type=file]), textarea")) act("type", element, element.value);
    else if (element.isContentEditable) act("type", element, element.innerText);
  });

  listen("keydown", (event) => {
    const [element] = event.composedPath();
    if (!event.isTrusted || !KEYS.includes(event.key) || !(element instanceof Element)) return;
    const enter = event.key === "Enter";
    // These keys end in a click or a new value, which is recorded instead.
    if (element.matches(enter ? "a[href], button, summary, select, textarea" : "select, [type=radio], [type=range]"))
      return;
    enterIsDown = enter;
    act("press", element, event.key);
  });

  if (isTop && window.navigation) watchHistory(report);
}

// A new document cannot know whether the page before it or the agent asked for it, so each says its half.
function watchHistory(report) {
  const move = (from, to, traverses) =>
    traverses && to.index < from?.index ? { type: "back" } : { type: "navigate", value: to.url };
  let scriptTraverses = false;

  // Chromium does not always announce a traversal that a script began.
  for (const method of ["back", "forward", "go"]) {
    History.prototype[method] = new Proxy(History.prototype[method], {
      apply(...call) {
        scriptTraverses = true;
        report({ kind: "leaving" });
        return Reflect.apply(...call);
      },
    });
  }
  navigation.addEventListener("navigate", ({ destination, navigationType, userInitiated, sourceElement }) => {
    const traverses = navigationType === "traverse";
    if (!destination.sameDocument) return void (traverses || report({ kind: "leaving" }));
    if (traverses ? !scriptTraverses : userInitiated && !sourceElement) {
      report({ kind: "action", action: move(navigation.currentEntry, destination, traverses) });
    }
    scriptTraverses = false;
  });
  if (document.readyState === "loading" && navigation.activation) {
    const { from, entry, navigationType } = navigation.activation;
    report({ kind: "arrived", url: null, action: move(from, entry, navigationType === "traverse") });
  }
}
