import { DOMPurify, marked } from "./vendor.js";

const ALLOWED = {
  ALLOWED_TAGS: "a blockquote br code del em h1 h2 h3 h4 h5 h6 hr li ol p pre strong table tbody td th thead tr ul".split(" "),
  ALLOWED_ATTR: ["href", "start"],
  ALLOWED_URI_REGEXP: /^(https?:|mailto:|\d+$)/i,
  ALLOW_DATA_ATTR: false,
};

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

// HTML in a model's text is shown as text, and an image as a link, which loads nothing.
marked.use({
  breaks: true,
  renderer: {
    html: ({ text }) => escaped(text),
    image: ({ href, text }) => `<a href="${escaped(href)}">${escaped(text || href)}</a>`,
  },
});

/** @type {WeakMap<object, {text: string, node: HTMLElement}>} */
const drawn = new WeakMap();

/** @param {{text: string}} owner keeps its element until its text changes */
export function markdown(owner) {
  const known = drawn.get(owner);
  if (known?.text === owner.text) {
    return known.node;
  }
  const node = document.createElement("div");
  node.className = "markdown";
  node.dir = "auto";
  node.append(DOMPurify.sanitize(marked.parse(owner.text, { async: false }), { ...ALLOWED, RETURN_DOM_FRAGMENT: true }));
  node.querySelectorAll("a").forEach((link) => Object.assign(link, { target: "_blank", rel: "noopener noreferrer" }));
  drawn.set(owner, { text: owner.text, node });
  return node;
}
