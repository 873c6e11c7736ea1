const KEY = "mortise-token";

/** The token lives in this tab alone, and travels only in a header. */
export const token = {
  get: () => sessionStorage.getItem(KEY) ?? "",
  /** @param {string} value */
  set: (value) => sessionStorage.setItem(KEY, value),
};

export class Refusal extends Error {
  /** @param {number} status @param {string} detail */
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

/**
 * Builds a path, with each value escaped.
 * @param {TemplateStringsArray} parts @param {...(string | number)} values
 */
export const url = (parts, ...values) => String.raw(parts, ...values.map(encodeURIComponent));

/** @param {string} path @param {RequestInit & {headers?: Record<string, string>}} request */
async function send(path, request) {
  const headers = { Authorization: `Bearer ${token.get()}`, Accept: "application/json", ...request.headers };
  const response = await fetch(`api/${path}`, { ...request, headers }).catch((cause) => {
    throw request.signal?.aborted ? cause : new Refusal(0, "The server cannot be reached.");
  });
  if (!response.ok) {
    const problem = await response.json().catch(() => ({}));
    throw new Refusal(response.status, problem.detail ?? `The server answered ${response.status}.`);
  }
  return response;
}

/** @param {string} path @param {AbortSignal} [signal] @returns {Promise<Json>} */
export const get = async (path, signal) => (await send(path, { signal })).json();

/** @param {string} path @param {Json} [body] @returns {Promise<Json>} */
export async function post(path, body) {
  const file = body instanceof Blob;
  const headers = { "Content-Type": file ? "application/java-archive" : "application/json" };
  return (await send(path, { method: "POST", headers, body: file ? body : JSON.stringify(body) })).json();
}

/** @param {string} path */
export const remove = (path) => send(path, { method: "DELETE" });

/**
 * The events of a stream, until the server ends it.
 * @param {string} path @param {AbortSignal} signal @param {Json} [body] starts a run
 * @returns {AsyncGenerator<Json>}
 */
export async function* stream(path, signal, body) {
  const headers = { Accept: "text/event-stream", "Content-Type": "application/json" };
  const response = await send(path, { method: body ? "POST" : "GET", headers, signal, body: JSON.stringify(body) });
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const frames = (rest + chunk.value).split("\n\n");
    rest = frames.pop() ?? "";
    for (const frame of frames) {
      const fields = Object.fromEntries(frame.split("\n").map((line) => line.split(/: ?(.*)/s, 2)));
      if (fields.data) {
        yield { type: fields.event, seq: Number(fields.id ?? 0), data: JSON.parse(fields.data) };
      }
    }
  }
}

/** @param {number} millis @param {AbortSignal} signal @returns {Promise<void>} */
export const pause = (millis, signal) =>
  new Promise((resolve, reject) => setTimeout(() => (signal.aborted ? reject(signal.reason) : resolve()), millis));

/**
 * Does the work now and every few seconds. Once it has succeeded, a server that is away is waited for.
 * @param {AbortSignal} signal @param {() => Promise<unknown>} work
 */
export async function keepFresh(signal, work) {
  await work();
  for (;;) {
    await pause(3000, signal);
    if (!document.hidden) {
      await work().catch(unlessPassing);
    }
  }
}

/** @param {unknown} error */
export function unlessPassing(error) {
  if (!(error instanceof TypeError || (error instanceof Refusal && [0, 502, 503].includes(error.status)))) {
    throw error;
  }
}
