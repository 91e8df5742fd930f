// Highlights a live page without touching its nodes, which its scripts may hold on to: the words are painted by the
// CSS Highlight API, and the frames and tags are drawn in a layer of our own that lets every click through.

let marks = [];
let layer = null;
const ownSheets = new WeakSet();

function clipOf(element) {
  const clip = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  for (const ancestor of ancestry(element)) {
    if (ancestor !== element || !isField(element)) {
      const box = isScroller(ancestor) ? ancestor.getBoundingClientRect() : clip;
      for (const side of ["left", "top"]) clip[side] = Math.max(clip[side], box[side]);
      for (const side of ["right", "bottom"]) clip[side] = Math.min(clip[side], box[side]);
    }
    if (getComputedStyle(ancestor).position === "fixed") break;
  }
  return clip;
}

// The boxes of a mark that are in view, with neighbours on one line joined.
function visibleBoxes(mark) {
  const lines = [];
  for (const part of mark.parts.filter(({ node }) => node.isConnected)) {
    const clip = clipOf(elementOf(part.node));
    for (const { left, top, right, bottom } of boxesOf(part)) {
      const middle = (top + bottom) / 2;
      if (right - left < 2 || middle < clip.top || middle > clip.bottom || right < clip.left || left > clip.right)
        continue;
      const last = lines.at(-1);
      if (last && middle > last.top && middle < last.bottom && left > last.left && left - last.right < 24) {
        Object.assign(last, {
          right: Math.max(right, last.right),
          top: Math.min(top, last.top),
          bottom: Math.max(bottom, last.bottom),
        });
      } else lines.push({ left, top, right, bottom });
    }
  }
  return lines;
}

function coversWords(x, y, width) {
  if (x < 0 || y < 0 || x + width > innerWidth) return true;
  return [2, width / 2, width - 2].some((offset) => {
    const [left, top] = [x + offset, y + 7];
    const under = document.elementFromPoint(left, top);
    if (under && matches(under, "input, select, textarea, button")) return true;
    const node = document.caretRangeFromPoint(left, top)?.startContainer;
    if (node?.nodeType !== Node.TEXT_NODE) return false;
    return boxesOf({ node, from: 0, to: node.length }).some(
      (b) => left > b.left && left < b.right && top > b.top - 5 && top < b.bottom + 5,
    );
  });
}

function drawMarks() {
  const drawn = [];
  const draw = (css, text = "") => {
    const element = createElement("div");
    element.style.cssText = `${css};position:fixed;box-sizing:border-box`;
    element.textContent = text;
    drawn.push(element);
  };
  for (const mark of marks) {
    const boxes = visibleBoxes(mark);
    for (const { left, top, right, bottom } of boxes) {
      draw(`${mark.look.frame};left:${left}px;top:${top}px;width:${right - left}px;height:${bottom - top}px`);
    }
    if (!boxes.length) continue;
    const [first, last, width] = [boxes[0], boxes.at(-1), mark.look.label.length * 7.5 + 12];
    const spots = [
      [last.right + 9, (last.top + last.bottom) / 2 - 7],
      [first.left - 3, first.top - 20],
      [first.left - width - 9, (first.top + first.bottom) / 2 - 7],
      [last.left - 3, last.bottom + 6],
    ];
    const [x, y] = spots.find(([x, y]) => !coversWords(x, y, width)) ?? spots[1];
    draw(`${mark.look.tag};left:${x}px;top:${Math.max(y, 0)}px`, mark.look.label);
  }
  layer.replaceChildren(...drawn);
}

function openLayer() {
  const host = createElement(OVERLAY);
  host.style.cssText =
    "all:initial!important;position:fixed!important;pointer-events:none!important;z-index:2147483647!important";
  host.ariaHidden = "true";
  host.popover = "manual";
  layer = attachShadow.call(host, { mode: "closed" });
  document.documentElement.append(host);
  host.showPopover(); // The top layer is the only place above a modal dialog.
  let due = false;
  const redraw = () => {
    if (!due) requestAnimationFrame(() => ((due = false), drawMarks()));
    due = true;
  };
  const roots = new Set(
    marks.flatMap((mark) => mark.parts.flatMap((part) => ancestry(part.node).map((n) => n.getRootNode()))),
  );
  for (const root of roots) {
    for (const event of ["scroll", "load", "transitionend", "toggle"]) root.addEventListener(event, redraw, true);
    new MutationObserver(redraw).observe(root, { subtree: true, childList: true, attributes: true });
  }
  addEventListener("resize", redraw);
}

// Each of `wanted` is {id, look, spans}, with offsets into the last reading.
function highlight(wanted) {
  marks = wanted.map((mark) => ({ ...mark, parts: mark.spans.flatMap(([start, end]) => partsBetween(start, end)) }));
  const sheet = new CSSStyleSheet();
  const roots = new Set();
  for (const [index, { look, parts }] of marks.entries()) {
    const words = parts.filter(({ node }) => node.nodeType === Node.TEXT_NODE);
    const ranges = words.map(
      ({ node, from, to }) =>
        new StaticRange({ startContainer: node, startOffset: from, endContainer: node, endOffset: to }),
    );
    CSS.highlights.set(`hansel-${index}`, new Highlight(...ranges));
    sheet.insertRule(`::highlight(hansel-${index}){${look.ink}}`);
    for (const { node } of words) roots.add(node.getRootNode()).add(elementOf(node).getRootNode());
  }
  for (const root of roots) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  ownSheets.add(sheet);
  openLayer();
  drawMarks();
}

// Brings the mark named `id` into view. Returns whether it may have taken a scroll.
function revealMark(id) {
  const mark = marks.find((mark) => mark.id === id && mark.parts.length);
  // A frame cannot tell whether it is itself in view.
  if (!mark || (visibleBoxes(mark).length && window === top)) return false;
  centre(mark.parts[0]);
  return true;
}
