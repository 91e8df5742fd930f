// The live view: a browser on a replayer, drawn on a canvas and worked through a WebSocket.

import { passKeys, passPointer } from "./live-input.js";
import { build, showDialog, showMenu } from "./live-parts.js";

const HINTS = {
  outside: "Click the page, or press Enter on it, to use it.",
  inside: "Your keys go to the page. Press Escape to leave it.",
  unreachable: "This address did not answer, or replay may not reach it. Go back, or reload.",
};

/** Fills `element` with a live view of the page at the WebSocket `url`. */
export function mountLive(element, { url }) {
  const start = () => connect(element, url, () => (session = start()));
  let session = start();
  return { close: () => session.abort() };
}

function connect(element, url, restart) {
  const session = new AbortController();
  const socket = new WebSocket(url);
  const send = (command) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(command));
  // The button that opened the view is gone, and the focus must not be lost with it.
  const hadFocus = element.contains(document.activeElement) || document.activeElement === document.body;
  const parts = build(element, send, restart);
  let caveat = null;
  let unreachable = false;
  let drawing = Promise.resolve();

  function setState(state, message) {
    element.dataset.state = state;
    if (parts.status.textContent !== message) parts.status.textContent = message;
  }

  function hint() {
    if (element.dataset.state !== "live") return;
    const advice = unreachable ? HINTS.unreachable : HINTS[parts.isEngaged() ? "inside" : "outside"];
    setState("live", caveat ? `${caveat.replace(/\.?$/, ".")} ${advice}` : advice);
  }

  function finish({ reason, message }) {
    if (session.signal.aborted) return;
    const wasInUse = element.contains(document.activeElement);
    session.abort();
    setState(["left", "idle", "expired"].includes(reason) ? "closed" : "error", message);
    for (const button of Object.values(parts.buttons)) button.disabled = true;
    for (const overlay of parts.stage.querySelectorAll(".live-menu, .live-dialog")) overlay.remove();
    parts.buttons.close_tab.hidden = true;
    parts.stage.inert = true;
    parts.stage.hidden = !parts.screen.dataset.frame;
    parts.restart.hidden = false;
    if (wasInUse) parts.restart.focus();
  }

  async function draw(data) {
    const frame = new DataView(data).getUint32(0);
    const picture = await createImageBitmap(new Blob([new Uint8Array(data, 4)], { type: "image/jpeg" }));
    parts.screen.getContext("2d").drawImage(picture, 0, 0, parts.screen.width, parts.screen.height);
    picture.close();
    parts.screen.dataset.frame = frame;
    send({ type: "drawn", frame });
    if (element.dataset.state === "connecting" && !session.signal.aborted) {
      element.dataset.state = "live";
      hint();
    }
  }

  const notices = {
    ready(ready) {
      Object.assign(parts.screen, { width: ready.width, height: ready.height });
      caveat = ready.caveat;
    },
    view(view) {
      parts.address.textContent = parts.address.title = view.url;
      parts.screen.style.cursor = view.loading ? "progress" : view.cursor;
      parts.buttons.back.disabled = !view.can_go_back;
      parts.buttons.forward.disabled = !view.can_go_forward;
      parts.buttons.reload.disabled = false;
      parts.buttons.close_tab.hidden = view.tabs < 2;
      unreachable = view.unreachable;
      hint();
    },
    menu: (menu) => showMenu(parts, menu, (index) => send({ type: "choice", index })),
    dialog: (dialog) => showDialog(parts, dialog, (accept, text) => send({ type: "reply", accept, text })),
    copied: ({ text }) => parts.copy(text),
    closed: finish,
  };

  const { signal } = session;
  socket.binaryType = "arraybuffer";
  socket.addEventListener(
    "message",
    ({ data }) => {
      if (typeof data !== "string") return void (drawing = drawing.then(() => draw(data)).catch(console.error));
      const notice = JSON.parse(data);
      notices[notice.type]?.(notice);
    },
    { signal },
  );
  socket.addEventListener(
    "close",
    () => {
      finish({
        reason: "lost",
        message: "The connection to the server was lost or refused. You may need to sign in again.",
      });
    },
    { signal },
  );
  signal.addEventListener("abort", () => socket.close());
  addEventListener("pagehide", () => finish({ reason: "left", message: "The live view is closed." }), { signal });
  parts.stage.addEventListener("focusin", hint);
  parts.stage.addEventListener("focusout", hint);

  passPointer(parts, send);
  passKeys(parts, send);
  setState("connecting", "Restoring the page in a browser on the server…");
  if (hadFocus) parts.stage.focus({ preventScroll: true });
  return session;
}
