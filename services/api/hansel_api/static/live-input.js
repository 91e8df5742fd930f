// Turns the reviewer's mouse, touch and keys into commands for the remote page.

const MAX_TEXT_LENGTH = 20000;
const LINE_PIXELS = 40;
const TAP_PIXELS = 8;
const NAMED_KEY = /^(Backspace|Tab|Enter|Escape|Page(Up|Down)|Home|End|Arrow\w+|Delete)$/;

export function passPointer({ screen, engage }, send) {
  let heldOn = null;
  let finger = null;
  const scale = () => screen.width / screen.clientWidth;
  // A press can move the canvas, by changing the hint above it, so its release is measured from the same place.
  const place = ({ clientX, clientY }) => {
    const box = heldOn ?? screen.getBoundingClientRect();
    return { x: (clientX - box.left) * scale(), y: (clientY - box.top) * scale() };
  };
  const press = (type, event) =>
    send({ type, ...place(event), clicks: Math.min(event.detail || 1, 3), shift: event.shiftKey });

  // A tap arrives as these mouse events too.
  screen.addEventListener("mousedown", (event) => {
    if (event.button !== 0) return;
    event.preventDefault();
    heldOn = screen.getBoundingClientRect();
    engage();
    press("down", event);
  });
  screen.addEventListener("mouseup", (event) => {
    if (event.button !== 0 || !heldOn) return;
    press("up", event);
    heldOn = null;
  });
  screen.addEventListener(
    "wheel",
    (event) => {
      if (event.ctrlKey) return; // The reviewer is zooming their own browser.
      event.preventDefault();
      const unit = [1, LINE_PIXELS, screen.height][event.deltaMode];
      send({ type: "wheel", ...place(event), dx: event.deltaX * unit, dy: event.deltaY * unit });
    },
    { passive: false },
  );

  screen.style.touchAction = "pinch-zoom";
  screen.addEventListener("pointerdown", (event) => {
    screen.setPointerCapture(event.pointerId);
    finger = event.pointerType === "touch" ? { start: place(event), last: place(event) } : null;
  });
  screen.addEventListener("pointermove", (event) => {
    const now = place(event);
    if (event.pointerType !== "touch") return void send({ type: "move", ...now, held: heldOn !== null });
    const [dx, dy] = [finger.last.x - now.x, finger.last.y - now.y];
    if (Math.hypot(dx, dy) < TAP_PIXELS) return;
    finger.last = now;
    send({ type: "wheel", ...finger.start, dx, dy });
  });
}

export function passKeys(parts, send) {
  const { stage, keys, engage } = parts;
  const sendText = (text) => text && send({ type: "text", text: text.slice(0, MAX_TEXT_LENGTH).toWellFormed() });
  let copyAsked = false;

  // Only a copy that the reviewer asked for may reach their clipboard.
  parts.copy = (text) => {
    if (copyAsked && text) navigator.clipboard?.writeText(text).catch(console.error);
    copyAsked = false;
  };

  stage.addEventListener("keydown", (event) => {
    if (event.target !== stage || event.key !== "Enter") return;
    event.preventDefault();
    engage();
  });

  keys.addEventListener("keydown", (event) => {
    const { key, shiftKey: shift, altKey: alt } = event;
    const control = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    if (event.isComposing) return;
    if (control && key === "c") {
      copyAsked = true;
      return void send({ type: "copy" });
    }
    // Other shortcuts, such as paste and reload, stay with the reviewer's own browser.
    if (!NAMED_KEY.test(key) && !(control ? /^[azy]$/i.test(key) : key.length === 1)) return;
    event.preventDefault();
    if (alt && key === "ArrowLeft") send({ type: "back" });
    else if (alt && key === "ArrowRight") send({ type: "forward" });
    else send({ type: "key", key, shift, control, alt: alt && key.length > 1 });
    if (key === "Escape") stage.focus({ preventScroll: true });
  });

  const flush = (event) => {
    if (event.isComposing) return;
    sendText(keys.value);
    keys.value = "";
  };
  keys.addEventListener("input", flush);
  keys.addEventListener("compositionend", flush);
}
