import { get, post, remove, url } from "../api/client.js";
import { keepFresh } from "../api/polling.js";
import { heading, table } from "../parts/layout.js";
import { badge, trouble } from "../parts/notices.js";
import { randomId } from "../state/random.js";
import { html, nothing } from "../vendor.js";

/** @param {Page} page */
export function modules(page) {
  /** @type {Json[]} */
  let listed = [];
  /** What has become of each file that was dropped in. @type {{name: string, outcome: unknown}[]} */
  const uploads = [];
  let installing = Promise.resolve();

  async function load() {
    listed = (await get("modules", page.signal)).modules;
    page.show(draw);
  }

  /** One after the other, in the order that they came. @param {File} file */
  function install(file) {
    const upload = { name: file.name, outcome: /** @type {unknown} */ (html`<p>${file.name} is being installed…</p>`) };
    uploads.push(upload);
    installing = installing.then(async () => {
      upload.outcome = await post(url`modules?file=${file.name}`, randomId(), file).then(
        (module) => html`<p>${file.name}: ${module.name} ${module.version} is active.</p>`,
        (refusal) => trouble(refusal.status ? refusal.message : `${refusal.message} The list below shows whether it was installed.`, file.name),
      );
      await load().catch(page.redraw);
    });
  }

  /** @param {Json} event */
  function chosen(event) {
    event.preventDefault();
    [...(event.dataTransfer ?? event.target).files].forEach(install);
    event.currentTarget.querySelector("input").value = "";
    page.redraw();
  }

  /** @param {Json} module */
  function removal({ name, version, state, source, file }) {
    if (state === "draining" || !["folder", "upload"].includes(source)) {
      return nothing;
    }
    const [verb, question, path] = state === "active"
      ? ["Remove", `Remove ${name}, in all its versions? Runs that use it will finish first.`, url`modules/${name}`]
      : ["Discard", `Discard ${file ?? `${name} ${version}`}? Any version that is active goes on serving.`, url`modules/${name}/inactive?file=${file ?? ""}`];
    const act = page.actions.handler(path, (key) => confirm(question) && remove(path, key).then(load));
    return html`<button class="small" aria-label="${verb} ${name} ${version ?? ""}" @click=${act}>${verb}</button>`;
  }

  /** @param {Json} module */
  const cells = (module) => [
    html`<strong>${module.name}</strong> <small>${module.version} ${module.source === "folder" ? module.file : module.source}</small>`,
    badge(module.state),
    html`${module.error ? html`<p class="trouble">${module.error}</p>` : nothing}
    ${["agents", "tools", "extensions", "models"].filter((kind) => module[kind].length).map((kind) => html`<p><small>${kind}</small> ${module[kind].join(", ")}</p>`)}`,
    module.pinnedRuns ? html`<a href=${url`#/runs?module=${module.name}`}>${module.pinnedRuns}</a>` : "0",
    removal(module),
  ];

  const draw = () => html`<div class="page">
    ${heading("Modules", "JARs and YAML files that add agents and tools while the server runs.")}
    <label class="drop" @dragover=${(/** @type {Event} */ event) => event.preventDefault()} @drop=${chosen} @change=${chosen}>
      Drop JARs here to install or upgrade them. Their code runs with the server's rights.
      <input type="file" accept=".jar" multiple />
    </label>
    <div class="uploads" role="status">${uploads.map((upload) => upload.outcome)}</div>
    ${table(["Module", "State", "Contributes", "Pinned runs", "Action"], listed, (module) => [module.name, module.version, module.state, module.file, module.id].join(), cells)}
  </div>`;

  return keepFresh(page.signal, load);
}
