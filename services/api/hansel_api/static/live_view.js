// Opens the live browser in its tab. Browsers are few, so a page holds one at most, and gives it up on turning away.
import { toast } from "./server.js";

let open = null;

function close() {
  open?.session.close();
  open?.element.replaceWith(open.invitation);
  open = null;
}

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-live]");
  if (!button) return;
  const live = await import("./live.js").catch(() => toast("The live view could not be loaded. Reload the page."));
  if (!live || !button.isConnected) return;
  close();
  const invitation = button.closest(".empty");
  const element = Object.assign(document.createElement("div"), { className: "live" });
  invitation.replaceWith(element);
  const url = new URL(button.dataset.live, location.href.replace(/^http/, "ws"));
  open = { element, invitation, session: live.mountLive(element, { url: url.href }) };
});

// A glance at another view of the same page keeps the session.
document.addEventListener("hansel:shown", () => {
  if (open && !open.element.closest(".stage").checkVisibility()) close();
});
addEventListener("pagehide", close);
