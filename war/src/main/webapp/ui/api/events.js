import { Refusal, lostConnection, send } from "./client.js";
import { parse } from "./json.js";

/** The server sends a comment every two seconds. */
const LONGEST_SILENCE = 15_000;

/**
 * The events of a stream, until the server ends it.
 * @param {string} path @param {import("./client.js").Request} request
 * @returns {AsyncGenerator<{type: string, seq: number, data: Json}>}
 */
export async function* stream(path, request) {
  const response = await send(path, { ...request, accept: "text/event-stream" });
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  try {
    let rest = "";
    for (let chunk = await read(reader, request.signal); !chunk.done; chunk = await read(reader, request.signal)) {
      const frames = (rest + chunk.value).split("\n\n");
      rest = frames.pop() ?? "";
      for (const frame of frames) {
        const { event, id, data } = Object.fromEntries(frame.split("\n").map((line) => line.split(/: ?(.*)/s, 2)));
        if (event === "error") {
          throw new Refusal(parse(data).status, parse(data).detail);
        } else if (data) {
          yield { type: event, seq: Number(id ?? 0), data: parse(data) };
        }
      }
    }
  } finally {
    reader.cancel().catch(() => {}); // it may have broken already
  }
}

/** @param {ReadableStreamDefaultReader<string>} reader @param {AbortSignal} [signal] */
async function read(reader, signal) {
  let timer;
  try {
    /** @type {Promise<never>} */
    const silence = new Promise((_, reject) => (timer = setTimeout(reject, LONGEST_SILENCE)));
    return await Promise.race([reader.read(), silence]);
  } catch {
    throw lostConnection(signal);
  } finally {
    clearTimeout(timer);
  }
}
