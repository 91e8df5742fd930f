// The built-ins as they are before the page's scripts run, since pages reuse these names for things of their own.

const { Map, Set, Range, StaticRange, Highlight, Node, URL, Promise, requestAnimationFrame, getComputedStyle } = window;
const native = { setTimeout, clearTimeout, setInterval, clearInterval, fetch, stringify: JSON.stringify };

// A form's fields hide its own members of the same name, and named forms and images hide the document's.
const builtIn = (node, name) => Reflect.get(Object.getPrototypeOf(node), name, node);
const isElement = (node) => builtIn(node, "nodeType") === Node.ELEMENT_NODE;
const matches = (node, selector) => isElement(node) && builtIn(node, "matches").call(node, selector);
const attributeOf = (element, name) => builtIn(element, "getAttribute").call(element, name);
const createElement = (tag) => builtIn(document, "createElement").call(document, tag);

// Some old libraries give arrays a `toJSON` that turns them into strings.
function toJson(value) {
  const keepArrays = function (key, converted) {
    return Array.isArray(this[key]) ? this[key] : converted;
  };
  return native.stringify(value, Array.prototype.toJSON && keepArrays);
}
