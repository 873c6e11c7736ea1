import { get, isPassing, url } from "../api/client.js";
import { connection } from "../api/connection.js";
import { stream } from "../api/events.js";
import { patiently, pause, pauseUntilSeen } from "../api/polling.js";
import { withStreamSlot } from "../api/stream-slots.js";
import { RunModel } from "./model.js";

/** @param {string} id @param {AbortSignal} signal */
export async function loadRun(id, signal) {
  const model = new RunModel(id, connection.clock);
  await patiently(signal, () => refresh(model, signal));
  return model;
}

/** @param {RunModel} model @param {AbortSignal} signal */
export async function refresh(model, signal) {
  for (let more = true; more; ) {
    const answer = await get(url`runs/${model.id}/steps?after=${model.seq}`, signal);
    model.apply(answer);
    more = answer.next !== null;
  }
}

/** A stream that is open already. @typedef {{events: ReturnType<typeof stream>, hangUp: () => void}} OpenStream */

/**
 * Keeps a model up to date until its run has ended, through waits and restarts: by a stream where it can, and else by asking.
 * @param {RunModel} model @param {Page} page @param {OpenStream} [opened] the stream that started the run
 */
export async function follow(model, { signal, redraw }, opened) {
  const ticking = setInterval(redraw, 500);
  const refreshSoon = paced(() => refresh(model, signal).then(redraw));
  try {
    while (!model.ended) {
      const streamed = model.run.status !== "waiting" && (await withStreamSlot(signal, listen));
      opened?.hangUp();
      opened = undefined;
      if (!streamed) {
        await pauseUntilSeen(1000, signal);
      }
      await patiently(signal, () => refresh(model, signal));
      redraw();
    }
  } finally {
    opened?.hangUp();
    clearInterval(ticking);
  }

  /** A stored event says only that there is news. What it means for the steps is for the server to say. @param {AbortSignal} until */
  async function listen(until) {
    until.addEventListener("abort", () => opened?.hangUp());
    try {
      for await (const event of opened?.events ?? stream(url`runs/${model.id}/events?after=${model.seq}`, { signal: until })) {
        model.hear(event);
        redraw();
        if (event.seq > model.seq) {
          refreshSoon();
        }
      }
    } catch (error) {
      if (!isPassing(error)) {
        throw error;
      }
      await pause(1000, until);
    }
  }
}

/** Does the work after each call, but one at a time, and with a rest that grows with what the work costs. @param {() => Promise<void>} work */
function paced(work) {
  let wanted = false;
  let busy = false;
  return async () => {
    wanted = true;
    while (wanted && !busy) {
      [wanted, busy] = [false, true];
      const began = performance.now();
      await work().catch(() => {}); // the stream meets the same fault, and is then opened again
      await pause(Math.max(100, 2 * (performance.now() - began)));
      busy = false;
    }
  };
}
