import { get, keepFresh, post, remove, url } from "../api.js";
import { badge, heading, table, trouble } from "../parts.js";
import { html, nothing } from "../vendor.js";

/** @param {Page} page */
export function modules(page) {
  /** @type {unknown} */
  let outcome = nothing;

  /** @param {File[]} files */
  async function install(files) {
    for (const file of files) {
      outcome = html`<p role="status">Installing ${file.name}…</p>`;
      await load();
      outcome = await post("modules", file).then(
        (module) => html`<p role="status">${module.name} ${module.version} is active.</p>`,
        (refusal) => trouble(refusal.message, file.name),
      );
    }
    await load();
  }

  /** @param {Json} module */
  async function uninstall({ name }) {
    if (confirm(`Remove ${name}? Runs that use it will finish first.`)) {
      await remove(url`modules/${name}`);
      await load();
    }
  }

  /** @param {Json} module */
  const cells = (module) => [
    html`<strong>${module.name}</strong> <small>${module.version} ${module.source}</small>`,
    badge(module.state),
    html`${module.error ? trouble(module.error) : nothing}
    ${["agents", "tools", "extensions", "models"]
      .filter((kind) => module[kind].length)
      .map((kind) => html`<p><small>${kind}</small> ${module[kind].join(", ")}</p>`)}`,
    module.pinnedRuns ? html`<a href=${url`#/runs?module=${module.name}`}>${module.pinnedRuns}</a>` : "0",
    module.state === "draining" || ["standard", "library"].includes(module.source)
      ? nothing
      : html`<button aria-label="Remove ${module.name}" @click=${page.act(() => uninstall(module))}>Remove</button>`,
  ];

  async function load() {
    const { modules } = await get("modules", page.signal);
    const chosen = page.act((event) => {
      const files = [...event.target.files];
      event.target.value = "";
      return install(files);
    });
    page.show(html`${heading("Modules", "JARs and YAML files that add agents and tools while the server runs.")}
      <label class="drop" @dragover=${(/** @type {Event} */ event) => event.preventDefault()} @drop=${page.act((event) => install([...event.dataTransfer.files]))}>
        Drop a JAR here to install or upgrade it. Its code runs with the server's rights.
        <input type="file" accept=".jar" multiple @change=${chosen} />
      </label>
      ${outcome} ${table(["Module", "State", "Contributes", "Pinned runs", "Action"], modules.map(cells))}`);
  }

  return keepFresh(page.signal, load);
}
