import { Refusal, get, keepFresh, token } from "./api.js";
import { empty, trouble } from "./parts.js";
import { html, nothing, render } from "./vendor.js";
import { agents } from "./views/agents.js";
import { chat } from "./views/chat.js";
import { guards } from "./views/guards.js";
import { inbox } from "./views/inbox.js";
import { modules } from "./views/modules.js";
import { run } from "./views/run.js";
import { runs } from "./views/runs.js";

/** @type {Record<string, {label: string, view: (page: Page) => Promise<unknown>, admin?: boolean}>} */
const VIEWS = {
  chat: { label: "Chat", view: chat },
  runs: { label: "Runs", view: (page) => (page.path[0] ? run(page) : runs(page)) },
  inbox: { label: "Inbox", view: inbox },
  agents: { label: "Agents", view: agents },
  modules: { label: "Modules", view: modules, admin: true },
  guards: { label: "Models and tools", view: guards, admin: true },
};

let visit = new AbortController();

/** @param {string} [refusal] */
function askForToken(refusal) {
  const submit = (/** @type {Json} */ event) => {
    event.preventDefault();
    token.set(event.target.token.value.trim().replace(/[^ -~]/g, "?"));
    navigate();
  };
  render(
    html`<main class="gate">
      <form class="card" @submit=${submit}>
        <h1 class="brand"><img src="ui/icon.svg" alt="" />Mortise</h1>
        <p>Chat with this server's agents, and see each step of every run.</p>
        <label>Token <input name="token" type="password" autocomplete="off" required autofocus /></label>
        <p class="muted"><code>mortise token</code> prints the admin's. A user's JWT works too.</p>
        ${refusal ? trouble(refusal) : nothing}
        <button class="primary">Open the console</button>
      </form>
    </main>`,
    document.body,
  );
}

function signOut() {
  token.set("");
  navigate();
}

/** The frame around every view. It draws at most once for each of the screen's frames. */
class Shell {
  /** @type {unknown} */
  content = html`<p class="loading" role="status">Loading…</p>`;
  failure = "";
  waiting = "";
  me = { name: "", admin: false };
  #due = false;

  /** @param {string} current @param {AbortSignal} signal */
  constructor(current, signal) {
    this.current = current;
    this.signal = signal;
  }

  /** @param {Partial<Shell>} changes */
  update(changes) {
    Object.assign(this, changes);
    if (!this.#due) {
      this.#due = true;
      requestAnimationFrame(() => {
        this.#due = false;
        if (!this.signal.aborted) {
          render(this.#template(), document.body);
        }
      });
    }
  }

  #template() {
    const links = Object.entries(VIEWS).filter(([, view]) => this.me.admin || !view.admin);
    return html`<nav aria-label="Console">
        <a class="brand" href="#/chat"><img src="ui/icon.svg" alt="" />Mortise</a>
        ${links.map(([name, { label }]) => html`<a href="#/${name}" aria-current=${name === this.current ? "page" : nothing}>
              ${label}${name === "inbox" && this.waiting ? html`<span class="count">${this.waiting}</span>` : nothing}
            </a>`)}
        <button class="quiet" @click=${signOut}>Sign out ${this.me.name}</button>
      </nav>
      <main class=${this.current}>${this.content}</main>
      ${this.failure
        ? html`<div class="toast">${trouble(this.failure)}<button @click=${() => this.update({ failure: "" })}>Close</button></div>`
        : nothing}`;
  }
}

async function navigate() {
  visit.abort();
  visit = new AbortController();
  if (!token.get()) {
    return askForToken();
  }
  const { signal } = visit;
  const [place = "", search] = location.hash.slice(2).split("?");
  const [name, ...path] = (place || "chat").split("/");
  const shell = new Shell(name, signal);
  const failed = (/** @type {Json} */ error, /** @type {Partial<Shell>} */ display) => {
    if (!signal.aborted && error instanceof Refusal && error.status === 401) {
      visit.abort();
      token.set("");
      askForToken(error.message);
    } else {
      shell.update(display);
    }
  };
  try {
    const user = await get("me", signal);
    shell.update({ me: { name: user.name, admin: user.roles.includes("mortise-admin") } });
    keepFresh(signal, async () => {
      const { waits, next } = await get("waits?limit=20", signal);
      shell.update({ waiting: waits.length ? `${waits.length}${next ? "+" : ""}` : "" });
    }).catch(() => {});
    if (!Object.hasOwn(VIEWS, name)) {
      return shell.update({ content: empty("No such page", "Choose one from the menu.") });
    }
    document.title = `${VIEWS[name].label} · Mortise`;
    await VIEWS[name].view({
      path: path.map(decodeURIComponent),
      query: new URLSearchParams(search),
      me: shell.me,
      signal,
      show: (content) => shell.update({ content }),
      act: (work) => async (event) => {
        event.preventDefault();
        shell.update({ failure: "" });
        try {
          await work(event);
        } catch (/** @type {Json} */ error) {
          failed(error, { failure: error.message });
        }
      },
    });
  } catch (/** @type {Json} */ error) {
    failed(error, { content: html`${trouble(error.message)}<button @click=${navigate}>Try again</button>` });
  }
}

addEventListener("hashchange", navigate);
navigate();
