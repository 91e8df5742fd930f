// Copies the page, with the state that its markup does not hold, as a tree that Python writes out as inert HTML.
// An element is {tag, attributes, children, ...}, text is a string, and highlighted text is {mark, text}.

const UNCOPIED = new Set(["script", "noscript", "template", OVERLAY]);
const MAX_COPY_DEPTH = 200;
const MAX_EAGER_IMAGES = 150;
const frameNumbers = new WeakMap();

// Without this a WebGL canvas is blank by the time that it is copied.
const getContext = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind, options) {
  return getContext.call(this, kind, /webgl/.test(kind) ? { ...options, preserveDrawingBuffer: true } : options);
};

const numberFrame = (element, number) => void frameNumbers.set(element, number);

// Returns whether there were any images still to load.
function loadLazyImages() {
  const lazy = allElements().filter((element) => matches(element, "img[loading=lazy]") && !element.complete);
  for (const image of lazy.slice(0, MAX_EAGER_IMAGES)) image.loading = "eager";
  return lazy.length > 0;
}

function rulesOf(sheet) {
  try {
    return [...sheet.cssRules].map((rule) => rule.cssText).join("\n");
  } catch {
    return null; // Another origin's. Python has its bytes.
  }
}

// The source is kept where it can be, as the browser's own printing loses shorthands that hold variables.
function cssOf(style) {
  const parsed = new CSSStyleSheet();
  parsed.replaceSync(style.textContent.replace(/@import[^;]*;/g, ""));
  const rules = [...style.sheet.cssRules].filter((rule) => !(rule instanceof CSSImportRule));
  const untouched = rules.map((rule) => rule.cssText).join("\n") === rulesOf(parsed);
  return untouched ? style.textContent : rulesOf(style.sheet);
}

function copySheet(element) {
  if (!element.sheet || element.sheet.disabled || matches(element, "[rel~=alternate]")) return "";
  const source = element.localName === "link" ? { href: element.href } : { css: cssOf(element) };
  return { tag: "style", media: element.sheet.media.mediaText, ...source };
}

const adoptedSheets = (root) =>
  [...root.adoptedStyleSheets]
    .filter((sheet) => !ownSheets.has(sheet))
    .map((sheet) => ({ tag: "style", css: rulesOf(sheet) }));

function pictureOf(element) {
  try {
    if (element.localName === "canvas") return element.toDataURL();
    const canvas = Object.assign(createElement("canvas"), {
      width: element.naturalWidth,
      height: element.naturalHeight,
    });
    canvas.getContext("2d").drawImage(element, 0, 0);
    return canvas.toDataURL();
  } catch {
    return ""; // It holds another origin's pixels.
  }
}

function copyState(element, copy) {
  const { attributes } = copy;
  const flag = (name, on) => (on ? (attributes[name] = "") : delete attributes[name]);
  const size = () => {
    const { width, height } = getComputedStyle(element);
    return `width:${width};height:${height}`;
  };
  switch (element.localName) {
    case "input":
      attributes.value = isSecret(element) || /hidden|file/.test(element.type) ? "" : element.value;
      if (roleOf(element) === "button" && !element.value) delete attributes.value;
      return flag("checked", element.checked);
    case "textarea":
      return (copy.children = [isSecret(element) ? "" : `\n${element.value}`]);
    case "pre":
      return copy.children.unshift("\n"); // The parser drops one.
    case "option":
      return flag("selected", element.selected);
    case "img":
      attributes.src = element.currentSrc.startsWith("blob:") ? pictureOf(element) : element.currentSrc;
      return (
        element.naturalWidth &&
        (element.srcset || element.parentElement?.localName === "picture") &&
        copy.css.push(size())
      );
    case "canvas":
      copy.children = []; // Without scripts a canvas shows these in place of its picture.
      return copy.css.push(
        size(),
        `background:url("${pictureOf(element)}") 0 0/100% 100% ${getComputedStyle(element).backgroundColor}`,
        `display:${getComputedStyle(element).display.replace(/^inline$/, "inline-block")}`,
      );
    case "iframe":
    case "frame":
      return (copy.frame = frameNumbers.get(element));
  }
}

// Whether what is inside `element` is scrolled by it, or may not be laid out at all.
const isSealed = (element) =>
  isScroller(element) || isField(element) || getComputedStyle(element).contentVisibility === "auto";

// The element that sits at the top of a scrolled box. The copy scrolls to it, and so stays put at another width.
function scrollAnchor(scroller, view) {
  let anchor = null;
  for (let parent = scroller; parent;) {
    const children = (element) =>
      [...drawnChildren(element)]
        .filter((node) => isElement(node))
        .flatMap((child) => (getComputedStyle(child).display === "contents" ? children(child) : [child]));
    const child = children(parent).find((element) => {
      const box = element.getBoundingClientRect();
      const { position, display } = getComputedStyle(element);
      const flows = !/fixed|sticky/.test(position) && display !== "inline" && element instanceof HTMLElement;
      return flows && box.height > 0 && box.bottom > view.top && box.right > view.left;
    });
    anchor = child ?? anchor;
    parent = child && child.getBoundingClientRect().top < view.top && !isSealed(child) ? child : null;
  }
  return anchor;
}

function scrollStyles() {
  const styles = new Map();
  const add = (element, css) => styles.set(element, [...(styles.get(element) ?? []), css]);
  for (const scroller of allElements().filter((element) => element.scrollTop || element.scrollLeft)) {
    const page = scroller === pageScroller();
    const box = scroller.getBoundingClientRect();
    const view = page
      ? { top: 0, left: 0 }
      : { top: box.top + scroller.clientTop, left: box.left + scroller.clientLeft };
    const anchor = scrollAnchor(scroller, view);
    if (!anchor) continue;
    const { top, left, height, width } = anchor.getBoundingClientRect();
    const [down, across] = [top - view.top, left - view.left];
    add(page ? document.documentElement : scroller, { scroller: true });
    add(anchor, { anchor: [down, 1 - width - across, 1 - height - down, across] });
  }
  return styles;
}

const CLOSES_PARAGRAPH =
  "address, article, aside, blockquote, details, dialog, div, dl, fieldset, figure, footer, form, h1, h2, h3, h4, h5, h6, header, hr, li, main, nav, ol, p, pre, section, table, ul";

// Whether a script has put `element` where a parser would not leave it.
const misplaced = (element) => matches(element, `p :is(${CLOSES_PARAGRAPH}), a a, button button`);

// Splits a text node at the edges of its marks. Where marks overlap, the later wins.
function copyText(node, parts) {
  if (!parts) return node.data;
  const edges = [...new Set([0, node.length, ...parts.flatMap(({ from, to }) => [from, to])])].sort((a, b) => a - b);
  const children = edges.slice(1).map((to, index) => {
    const [from, text] = [edges[index], node.data.slice(edges[index], to)];
    const covering = parts.filter((part) => part.from <= from && to <= part.to);
    return covering.length && text.trim() ? { marks: covering.map((part) => part.id), text } : text;
  });
  return { pieces: children };
}

function copyPage(maxLength) {
  const marked = new Map();
  for (const { id, parts } of marks) {
    for (const part of parts) marked.set(part.node, [...(marked.get(part.node) ?? []), { ...part, id }]);
  }
  const scrolled = scrollStyles();
  const copyAll = (nodes, depth) => [...nodes].map((node) => copyNode(node, depth + 1)).filter((copy) => copy !== "");
  const copyNode = (node, depth) => {
    if (node.nodeType === Node.TEXT_NODE) return copyText(node, marked.get(node));
    if (!isElement(node) || UNCOPIED.has(node.localName) || depth > MAX_COPY_DEPTH) return "";
    if (matches(node, "style, link")) return copySheet(node);
    const attributes = Object.fromEntries(node.getAttributeNames().map((name) => [name, attributeOf(node, name)]));
    const copy = {
      tag: builtIn(node, "localName"),
      attributes,
      css: [],
      children: copyAll(builtIn(node, "childNodes"), depth),
    };
    Object.assign(copy, ...(scrolled.get(node) ?? []));
    copyState(node, copy);
    if (matches(node, ":modal, :popover-open")) {
      const { top, left } = node.getBoundingClientRect();
      copy.css.push(
        `display:${getComputedStyle(node).display};position:fixed;inset:${top}px auto auto ${left}px;margin:0;transform:none;z-index:2147483646`,
      );
    }
    if (misplaced(node)) copy.misplaced = true;
    if (marked.has(node)) copy.marks = marked.get(node).map((part) => part.id);
    const shadow = shadowOf(node);
    if (shadow) copy.shadow = [...copyAll(shadow.childNodes, depth), ...adoptedSheets(shadow)];
    if (node === builtIn(document, "body")) copy.children.push(...adoptedSheets(document));
    return copy;
  };
  const root = copyNode(document.documentElement, 0);
  const tree = toJson({ root, base: document.baseURI, quirks: document.compatMode === "BackCompat" });
  return tree.length <= maxLength ? tree : null;
}
