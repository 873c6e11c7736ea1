import { DOMPurify, guard, marked } from "../vendor.js";

const ALLOWED = {
  ALLOWED_TAGS: "a blockquote br code del em h2 hr li ol p pre strong table tbody td th thead tr ul".split(" "),
  ALLOWED_ATTR: ["href", "start", "align"],
  ALLOWED_URI_REGEXP: /^(https?:|mailto:|\d+$|(left|center|right)$)/i,
  ALLOW_DATA_ATTR: false,
  ALLOW_ARIA_ATTR: false,
};

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

marked.use({
  breaks: true,
  // A single tilde means "about", or a range. Only two strike through.
  tokenizer: { del: (text) => (text.startsWith("~~") ? false : undefined) },
  renderer: {
    // HTML in a model's text is shown as text, and an image as a link, which loads nothing.
    html: ({ text }) => escaped(text),
    image: ({ href, text }) => `<a href="${escaped(href)}">${escaped(text || href)}</a>`,
    checkbox: ({ checked }) => (checked ? "☑ " : "☐ "),
    // All rank just below the page's own heading, whatever level the model chose.
    heading({ tokens }) {
      return `<h2>${this.parser.parseInline(tokens)}</h2>`;
    },
  },
});

/** It keeps its element until its text changes. @param {string} text */
export const markdown = (text) =>
  guard([text], () => {
    const node = Object.assign(document.createElement("div"), { className: "markdown", dir: "auto" });
    node.append(DOMPurify.sanitize(marked.parse(text, { async: false }), { ...ALLOWED, RETURN_DOM_FRAGMENT: true }));
    node.querySelectorAll("a").forEach((link) => Object.assign(link, { target: "_blank", rel: "noopener noreferrer" }));
    node.querySelectorAll("pre, table").forEach((scrolling) => scrolling.setAttribute("tabindex", "0"));
    return node;
  });
