// Asking the server. An answer that failed has `error`, and nothing here throws.

import { credentials, takeSharedToken } from "./access.js";

/** @typedef {Record<string, any> & { error?: string, status?: number, stopped?: boolean }} Answer */

const UNREACHED = { error: "the editor's server does not answer", status: 0 };

/** Whether the server is gone, or the one on its port is not this tab's. @param {Answer} answer */
export const isUnreached = ({ status }) => status === UNREACHED.status || status === 403 || status === 410;

/**
 * JSON cannot carry half of a surrogate pair.
 * @param {string} _
 * @param {unknown} value
 */
const wellFormed = (_, value) => (typeof value === "string" ? value.toWellFormed() : value);

/** @param {string} path @param {unknown} body @param {AbortSignal} [signal] */
async function send(path, body, signal) {
  const content = body !== undefined && {
    method: "POST",
    body: body instanceof Blob ? body : JSON.stringify(body, wellFormed),
  };
  const attempt = () => fetch(`/api/${path}`, { ...content, headers: credentials(), signal });
  const response = await attempt();
  return response.status === 403 && takeSharedToken() ? attempt() : response;
}

/** @param {Response} response @returns {Promise<Answer>} */
async function refusal(response) {
  const { status, headers } = response;
  const isJson = headers.get("Content-Type") === "application/json";
  if (status === 413) return { error: "that is larger than the limit of 16 MB", status };
  return { error: isJson ? (await response.json()).error : await response.text(), status };
}

/** @param {string} path @param {unknown} [body] @returns {Promise<Answer>} */
export async function ask(path, body) {
  try {
    const response = await send(path, body);
    return await (response.ok ? response.json() : refusal(response));
  } catch {
    return UNREACHED;
  }
}

/**
 * A job's answer. `each` gets the events before it. Aborting cancels the job.
 * @param {string} name @param {unknown} question
 * @param {{ each?: (event: Answer) => void, signal?: AbortSignal }} listening @returns {Promise<Answer>}
 */
export async function job(name, question, { each, signal } = {}) {
  try {
    const response = await send(`jobs/${name}`, question, signal);
    if (!response.ok || !response.body) return await refusal(response);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    let answer = null;
    for (let read; !(read = await reader.read()).done;) {
      const lines = (rest + read.value).split("\n");
      rest = lines.pop() ?? "";
      for (const event of lines.map((line) => JSON.parse(line))) {
        if (event.done) answer = event;
        else if (!signal?.aborted) each?.(event);
      }
    }
    return signal?.aborted ? { stopped: true } : (answer ?? UNREACHED);
  } catch {
    return signal?.aborted ? { stopped: true } : UNREACHED;
  }
}

/**
 * Runs one call at a time. All that come meanwhile become one more, and each ends when that has.
 * @param {() => Promise<unknown>} task
 */
export function oneAtATime(task) {
  let running = /** @type {Promise<void> | null} */ (null);
  let isWanted = false;
  const run = async () => {
    try {
      while (isWanted) {
        isWanted = false;
        await task();
      }
    } finally {
      running = null;
    }
  };
  return () => {
    isWanted = true;
    return (running ??= run());
  };
}

/** Each call aborts the signal that the call before it returned. */
export function latestOnly() {
  let controller = new AbortController();
  return () => {
    controller.abort();
    controller = new AbortController();
    return controller.signal;
  };
}

export const anySeed = () => Math.floor(Math.random() * 1e9);
