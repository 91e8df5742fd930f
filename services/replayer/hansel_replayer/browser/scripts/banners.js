// Finds the button that sends a consent banner or a newsletter prompt away.

// A recipe for cookies is no banner, so the word counts only in the company that it keeps in one.
const CONSENT =
  /(use|set|store|accept|allow|reject|verwend|nutz|utili|usa|usi|gebruik)\w*\W[^.]{0,60}cookie|cookies?\W+(polic|setting|prefer|notice|help|to\b|and similar)|consent|gdpr|your privacy|tracking technolog|einwillig|toestemming/i;
const PROMPT = /cookie(s| banner)?\b.*\b(site|experience)|newsletter|mailing list|subscribe|% off your/i;
// In order of preference: decline, then close, then accept.
const WAYS_OUT = [
  /^(reject|decline|deny|refuse|do not consent|continue without|(use |accept |allow )?(only )?(strictly )?(necessary|essential|required))\b|ablehnen$|^nur (notwendig|essen|erforder)|^(tout )?refuser|^continuer sans|^rechazar|^rifiuta|weigeren$|^rejeitar/i,
  /^(close|dismiss|no,? thanks|no,? thank you|not now|maybe later|schlie(ß|ss)en|fermer|cerrar|chiudi)\b|^[×✕✖x]$/i,
  /^(yes,? )?(i )?(accept|agree|allow|consent|understand)( (all|and|&|cookies?|close|continue|recommended))*\W*$|^(got it|ok|okay|understood)\W*$|akzeptieren$|zustimmen$|^einverstanden|^(tout )?accepter|^j.accepte|^aceptar|^accett[ao]|accepteren$|^akkoord|^aceitar/i,
];
const MAX_BANNER_TEXT = 5000;
const triedButtons = new WeakSet();

function isBanner(element, topics, spared) {
  const floats =
    /fixed|sticky/.test(getComputedStyle(element).position) ||
    matches(element, "dialog, [role$=dialog], [aria-modal=true]");
  const named = /cookie.?(banner|bar|notice|law|popup|consent|wall)|consent|gdpr/i.test(
    `${attributeOf(element, "id")} ${attributeOf(element, "class")}`,
  );
  // A frame of its own, or a page that is nothing else.
  const whole =
    element === builtIn(document, "body") &&
    (window !== top || /cookie|consent/i.test(builtIn(document, "title") + location.href));
  if (!floats && !whole && (!named || matches(element, "html, body"))) return false;
  const words = wordsIn(element, { nodes: 1500 });
  const isEvidence = spared.some((phrase) => squash(words).includes(squash(phrase)));
  return (
    words.length < MAX_BANNER_TEXT &&
    !isEvidence &&
    topics.some((topic) => topic.test(words) || (named && topic === CONSENT))
  );
}

function bannerButton(spared) {
  if (!isBigEnough()) return null;
  const buttons = allElements().filter((element) =>
    matches(element, "button, a, [role=button], [onclick], input[type=button], input[type=submit]"),
  );
  const named = buttons
    .filter((button) => !triedButtons.has(button) && builtIn(button, "textContent").length < 200 && isShown(button))
    .map((button) => [button, namesOf(button)[0] ?? ""]);
  for (const wayOut of WAYS_OUT) {
    // Only consent is ever given. A prompt is declined or closed.
    const topics = wayOut === WAYS_OUT.at(-1) ? [CONSENT] : [CONSENT, PROMPT];
    const inBanner = (button) =>
      ancestry(button)
        .slice(1)
        .some((element) => isBanner(element, topics, spared));
    const [button] = named.find(([button, name]) => wayOut.test(name) && inBanner(button)) ?? [];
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
  const closes = (e) => matches(e, "button, a, [role=button]") && isShown(e) && WAYS_OUT[1].test(namesOf(e)[0] ?? "");
  return allElements().find((e) => closes(e) && ancestry(e).some(floating)) ?? null;
}

const noteTried = (button) => void triedButtons.add(button);
const hasBanner = (spared) => bannerButton(spared) !== null;
