// The built-ins as they are before the page's scripts run, since pages reuse these names for things of their own.

const { Map, Set, Range, StaticRange, Highlight, Node, URL, Promise, requestAnimationFrame, getComputedStyle } = window;
const native = { setTimeout, clearTimeout, setInterval, clearInterval, fetch, stringify: JSON.stringify };

// Some old libraries give arrays a `toJSON` that turns them into strings.
function toJson(value) {
  const keepArrays = function (key, converted) {
    return Array.isArray(this[key]) ? this[key] : converted;
  };
  return native.stringify(value, Array.prototype.toJSON && keepArrays);
}
