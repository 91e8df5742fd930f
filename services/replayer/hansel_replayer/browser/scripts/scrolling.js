// Scrolls the page or, where the page itself does not move, the box that does.

const canScroll = (element) => element.scrollHeight > element.clientHeight + 4;
const scrollsByHand = (element) =>
  canScroll(element) && isScroller(element) && /auto|scroll/.test(getComputedStyle(element).overflowY);
const pageScroller = () => document.scrollingElement ?? document.documentElement;

function mainScroller() {
  if (canScroll(pageScroller())) return pageScroller();
  const area = (element) => element.clientWidth * element.clientHeight;
  return (
    allElements()
      .filter(scrollsByHand)
      .sort((a, b) => area(b) - area(a))[0] ?? pageScroller()
  );
}

// Goes to `x` and `y`, or moves by `screens` and `pixels`. Returns where it ended.
function scrollBox(element, { x, y, screens = 0, pixels = 0 }) {
  const wide = (e) => e.scrollWidth > e.clientWidth && isScroller(e);
  const box =
    (element && ancestry(element).find((e) => scrollsByHand(e) || (x && wide(e)))) ||
    (x ? pageScroller() : mainScroller());
  const height = box === pageScroller() ? innerHeight : box.clientHeight;
  box.scrollTo({ left: x ?? box.scrollLeft, top: y ?? box.scrollTop + screens * height + pixels, behavior: "instant" });
  return box.scrollTop;
}

const scrollPage = (move) => scrollBox(null, move);

let scrolledFrom = new Map();

// Goes to the end of everything that scrolls, as a reader after more would. Returns how far it all scrolls.
function scrollToEnds() {
  const boxes = [pageScroller(), ...allElements().filter(scrollsByHand)];
  for (const box of boxes) {
    if (!scrolledFrom.has(box)) scrolledFrom.set(box, box.scrollTop);
    box.scrollTo({ top: box.scrollHeight, behavior: "instant" });
  }
  return boxes.reduce((length, box) => length + box.scrollHeight - box.clientHeight, 0);
}

function scrollBack() {
  for (const [box, top] of scrolledFrom) box.scrollTo({ top, behavior: "instant" });
  scrolledFrom = new Map();
}

function reveal(start, end) {
  const [part] = partsBetween(start, end);
  if (part) centre(part);
}

function boxesOf({ node, from, to }) {
  if (isElement(node)) return [faceOf(node).getBoundingClientRect()];
  const range = new Range();
  range.setStart(node, Math.min(from, node.length));
  range.setEnd(node, Math.min(to, node.length));
  return [...range.getClientRects()];
}

const elementOf = (node) => (isElement(node) ? node : parentOf(node));

function centre(part) {
  const element = ancestry(elementOf(part.node)).find((e) => e.getClientRects().length);
  element?.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  // The middle of a long paragraph may still be far from the words.
  const [box] = boxesOf(part);
  if (box && (box.top < 0 || box.bottom > innerHeight)) scrollBox(element, { pixels: box.top - innerHeight / 2 });
}
