// The live view's own elements. Whatever comes from the remote page is set as text.

const MENU_ROWS = 10;

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function button(text, properties) {
  return make("button", { type: "button", className: "button quiet", ...properties }, text);
}

export function build(element, send, restart) {
  const control = (type, text, name) =>
    button(text, { ariaLabel: name, title: name, disabled: true, onclick: () => send({ type }) });
  const parts = {
    buttons: {
      back: control("back", "←", "Back"),
      forward: control("forward", "→", "Forward"),
      reload: control("reload", "↻", "Reload"),
      close_tab: button("Close tab", { hidden: true, onclick: () => send({ type: "close_tab" }) }),
    },
    restart: button("Start again", { className: "button", hidden: true, onclick: restart }),
    address: make("span", { className: "live-address" }),
    status: make("p", { className: "live-status", role: "status" }),
    screen: make("canvas", {
      className: "live-screen",
      width: 1280,
      height: 800,
      role: "img",
      ariaLabel: "The live page",
    }),
    // Only a text field gets pasted, composed and on-screen keyboard input.
    keys: make("textarea", {
      className: "live-keys",
      tabIndex: -1,
      ariaLabel: "Keys for the live page",
      autocapitalize: "off",
    }),
  };
  Object.assign(parts.keys.style, { position: "absolute", top: 0, left: 0, width: "1px", height: "1px", opacity: 0 });
  parts.stage = make(
    "div",
    {
      className: "live-stage",
      tabIndex: 0,
      role: "group",
      ariaLabel: "Live page. Press Enter to use it, and Escape to leave.",
    },
    parts.screen,
    parts.keys,
  );
  parts.engage = () => parts.keys.focus({ preventScroll: true });
  parts.isEngaged = () => parts.stage.querySelector(":focus") !== null;
  const { back, forward, reload, close_tab: closeTab } = parts.buttons;
  const bar = make("div", { className: "live-bar" }, back, forward, reload, parts.address, closeTab, parts.restart);
  element.replaceChildren(bar, parts.status, parts.stage);
  return parts;
}

/** Lists a remote dropdown's options under it, or higher up where there is no room. */
export function showMenu(parts, menu, choose) {
  if (document.activeElement !== parts.keys) return;
  const list = make("select", { className: "live-menu", ariaLabel: menu.label });
  for (const { label, disabled, group } of menu.options) {
    if (group !== null && list.lastChild?.label !== group) list.append(make("optgroup", { label: group }));
    (group === null ? list : list.lastChild).append(make("option", { disabled }, label));
  }
  list.size = Math.max(2, Math.min(MENU_ROWS, list.querySelectorAll("*").length));
  list.selectedIndex = menu.selected;
  parts.stage.append(list);

  const { clientWidth, clientHeight } = parts.screen;
  const scale = clientWidth / parts.screen.width;
  const within = (wanted, most) => `${Math.max(0, Math.min(wanted, most))}px`;
  Object.assign(list.style, {
    position: "absolute",
    minWidth: within(menu.width * scale, clientWidth),
    maxWidth: "100%",
  });
  list.style.left = within(menu.left * scale, clientWidth - list.offsetWidth);
  list.style.top = within(menu.bottom * scale, clientHeight - list.offsetHeight);

  const close = (chosen) => {
    if (chosen && list.selectedIndex >= 0 && list.selectedIndex !== menu.selected) choose(list.selectedIndex);
    parts.engage();
  };
  list.addEventListener("blur", () => list.remove(), { once: true });
  list.addEventListener("click", ({ target }) => target.matches("option:enabled") && close(true));
  // A phone shows its own picker, which ends in a change and no click.
  list.addEventListener("change", () => matchMedia("(pointer: coarse)").matches && close(true));
  list.addEventListener("keydown", (event) => {
    if (!["Enter", "Tab", "Escape"].includes(event.key)) return;
    event.preventDefault();
    close(event.key !== "Escape");
  });
  list.focus({ preventScroll: true });
}

/** Asks the remote page's alert, confirmation or prompt. */
export function showDialog(parts, dialog, reply) {
  const field = make("input", {
    value: dialog.default,
    ariaLabel: "Your reply",
    maxLength: 2000,
    hidden: dialog.kind !== "prompt",
  });
  const accept = button("OK", { type: "submit", className: "button" });
  const form = make(
    "form",
    { className: "live-dialog", role: "alertdialog", ariaLabel: "The page says" },
    make("p", {}, `The page says: ${dialog.message}`),
    field,
    button("Cancel", { hidden: dialog.kind === "alert", onclick: () => close(false) }),
    accept,
  );
  function close(accepted) {
    reply(accepted, field.value.toWellFormed());
    parts.engage();
    form.remove();
  }
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    close(true);
  });
  // Escape leaves the page as well, or a page that asks for ever would trap the keyboard.
  form.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    close(false);
    parts.stage.focus({ preventScroll: true });
  });
  parts.stage.append(form);
  if (parts.isEngaged()) (field.hidden ? accept : field).focus();
}
