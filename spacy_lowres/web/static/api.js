// Talking to the service.
import { relay, say } from "./speech.js";

const TYPING_PAUSE = 200;

/** One request at a time: a new one calls off the last. Why one failed is shown in `problem`. */
export class Requests {
  #running;

  constructor(path, problem, read = (response) => response.json()) {
    Object.assign(this, { path, problem, read });
  }

  cancel() {
    this.#running?.abort();
  }

  /** Gives the answer, null if the request failed, or undefined if it was called off. */
  async post(content, query = "") {
    this.cancel();
    const { signal } = (this.#running = new AbortController());
    const json = () => ({ body: JSON.stringify(content), headers: { "Content-Type": "application/json" } });
    const body = content.constructor === Object ? json() : { body: content };
    try {
      const response = await fetch(this.path + query, { method: "POST", signal, ...body });
      const answer = await (response.ok ? this.read(response) : response.json());
      if (signal.aborted) return undefined;
      if (response.ok) say(this.problem, "");
      else relay(this.problem, answer.detail);
      return response.ok ? answer : null;
    } catch {
      if (signal.aborted) return undefined;
      say(this.problem, "offline");
      return null;
    }
  }
}

/** Keeps a view's result in step with what is typed. `show` gets each answer, or null for a failure. */
export class LiveAnswer {
  #timer;
  #answer;

  constructor(requests, question, show) {
    Object.assign(this, { requests, question, show });
  }

  /** The question has changed: ask it once typing pauses. */
  outdate(pause = TYPING_PAUSE) {
    this.requests.cancel();
    this.#answer = null;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.current(), pause);
  }

  /** The answer to the question as it now stands, if there is one. */
  current() {
    clearTimeout(this.#timer);
    return (this.#answer ??= this.requests.post(this.question()).then((answer) => {
      if (answer === null) this.#answer = null;
      if (answer !== undefined) this.show(answer);
      return answer;
    }));
  }
}

export const pipelines = await (await fetch("api/pipelines")).json();
export const pipelineNamed = (name) => pipelines.find((pipeline) => pipeline.name === name);

export function offer(select, offered) {
  select.append(...offered.map(({ name, label }) => new Option(label, name, false, name === "mi")));
}
