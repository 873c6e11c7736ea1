export { html, nothing, render, svg } from "lit-html";
export { marked } from "marked";
export { default as DOMPurify } from "dompurify";
