// Finds the button that sends a consent banner or a newsletter prompt away.

const BANNER = /cookie|consent|privacy|gdpr|tracking|datenschutz|einwillig|confidentialit|privacidad|toestemming|newsletter/i;
// In order of preference: decline, then close, then accept.
const WAYS_OUT = [
  /^(reject|decline|deny|refuse|do not consent|continue without|(use |accept |allow )?(only )?(strictly )?(necessary|essential|required))\b|ablehnen$|^nur (notwendig|essen|erforder)|^(tout )?refuser|^continuer sans|^rechazar|^rifiuta|weigeren$|^rejeitar/i,
  /^(close|dismiss|no,? thanks|no,? thank you|not now|maybe later|schlie(ß|ss)en|fermer|cerrar|chiudi)\b|^[×✕✖x]$/i,
  /^(yes,? )?(i )?(accept|agree|allow|consent|understand)( (all|and|&|cookies?|close|continue|recommended))*\W*$|^(got it|ok|okay|understood)\W*$|akzeptieren$|zustimmen$|^einverstanden|^(tout )?accepter|^j.accepte|^aceptar|^accett[ao]|accepteren$|^akkoord|^aceitar/i,
];
const MAX_BANNER_TEXT = 5000;
const triedButtons = new WeakSet();

function isBanner(element) {
  const floats = /fixed|sticky/.test(getComputedStyle(element).position) || element.matches("dialog, [role$=dialog], [aria-modal=true]");
  const named = /cookie|consent|gdpr/i.test(`${element.getAttribute("id")} ${element.getAttribute("class")}`);
  // A frame of its own, or a page that is nothing else.
  const whole = element === document.body && (window !== top || /cookie|consent/i.test(document.title + location.href));
  if (!floats && !whole && (!named || element.matches("html, body"))) return false;
  const words = wordsIn(element, { nodes: 1500 });
  return words.length < MAX_BANNER_TEXT && BANNER.test(words);
}

function bannerButton() {
  if (!isBigEnough()) return null;
  const buttons = allElements().filter((element) => element.matches("button, a, [role=button], [onclick], input[type=button], input[type=submit]"));
  const named = buttons.filter((button) => !triedButtons.has(button) && button.textContent.length < 200 && isShown(button))
    .map((button) => [button, namesOf(button)[0] ?? ""]);
  for (const wayOut of WAYS_OUT) {
    const [button] = named.find(([button, name]) => wayOut.test(name) && ancestry(button).slice(1).some(isBanner)) ?? [];
    if (button) return button;
  }
  return null;
}

// The close button of whatever lies over `element`.
function coverButton(element) {
  const box = element.getBoundingClientRect();
  const top = element.getRootNode().elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  const own = ancestry(element);
  if (!top || own.includes(top) || ancestry(top).includes(element)) return null;
  const floating = (e) => getComputedStyle(e).position === "fixed" && !own.includes(e);
  const closes = (e) => e.matches("button, a, [role=button]") && isShown(e) && WAYS_OUT[1].test(namesOf(e)[0] ?? "");
  return allElements().find((e) => closes(e) && ancestry(e).some(floating)) ?? null;
}

const noteTried = (button) => void triedButtons.add(button);
const hasBanner = () => bannerButton() !== null;
