// One file on its way through the service. The service keeps nothing, so each request sends the file again.
import { Requests } from "./api.js";
import { Choices } from "./choices.js";
import { glossary, merged } from "./glossary.js";
import { options } from "./options.js";
import { say } from "./speech.js";
import { everywhere } from "./words.js";

const MAX_MEGABYTES = 100;

export class Upload {
  /** Those of the last review, with the user's choices. */
  words = [];
  #choicesByPipeline = new Map();
  #onDisk;
  #file = null;
  /** The file, settings and choices of the last review that was answered. */
  #reviewed;
  #reviewing = null;
  #anchors;

  constructor(name, problem) {
    Object.assign(this, { name, problem });
    this.reviews = new Requests("api/review-file", problem);
    this.downloads = new Requests("api/restore-file", problem, async (response) => ({
      content: await response.blob(),
      notes: decodeURIComponent(response.headers.get("X-Notes")).split("\n").filter(Boolean),
    }));
  }

  /** Take a copy, as a browser cannot read a file again once it has been saved anew. */
  async open(file) {
    const isTooLarge = file.size > MAX_MEGABYTES * 2 ** 20;
    const bytes = isTooLarge ? null : await file.arrayBuffer().catch(() => null);
    [this.#onDisk, this.#file] = [file, bytes && new File([bytes], file.name)];
    if (!bytes) say(this.problem, isTooLarge ? "tooLarge" : "unreadable", { megabytes: MAX_MEGABYTES });
  }

  isSavedSince() {
    return this.#onDisk.slice(0, 1).arrayBuffer().then(() => false, () => true);
  }

  stop() {
    this.reviews.cancel();
    this.downloads.cancel();
    this.#reviewing = this.#anchors = null;
  }

  /** `settings` are the form's fields for the type, the encoding and the columns. Answers as `Requests.post` does. */
  async review(settings) {
    this.stop();
    const { pipeline } = options();
    if (!this.#choicesByPipeline.has(pipeline)) this.#choicesByPipeline.set(pipeline, new Choices());
    const asked = { file: this.#file, settings, choices: this.#choicesByPipeline.get(pipeline) };
    this.#reviewing = this.#file && this.reviews.post(this.#form(asked));
    const review = await this.#reviewing;
    if (review) this.#reviewed = asked;
    if (review !== undefined) this.words = review ? asked.choices.among(review.findings, asked) : [];
    return review;
  }

  choose(word, spelling, isEverywhere) {
    const { choices } = this.#reviewed;
    const chosen = isEverywhere ? everywhere(this.words, word, spelling) : [[word, spelling]];
    for (const [other, itsSpelling] of chosen) choices.add(other, itsSpelling, this.#reviewed);
    if (isEverywhere) choices.addEverywhere(spelling);
    this.#anchors = null;
  }

  /** The file with the choices, and its notes. A Markdown file's links follow the headings of the `others`. */
  async restored(trackChanges, others) {
    const anchors = {};
    for (const other of (await this.#latestReview())?.type === "markdown" ? others : []) {
      anchors[other.name] = await other.#renamedAnchors(this.problem);
      if (!anchors[other.name]) return null;
    }
    if (!(await this.#latestReview())) return null;
    return this.downloads.post(this.#formWithChoices({ track_changes: trackChanges, anchors: JSON.stringify(anchors) }));
  }

  async #renamedAnchors(problem) {
    if ((await this.#latestReview())?.type !== "markdown") return {};
    return (this.#anchors ??= await new Requests("api/anchors-of-file", problem).post(this.#formWithChoices()));
  }

  /** Waits for a review that is under way, or for the one that takes its place. */
  async #latestReview() {
    let review;
    while (review === undefined) review = await this.#reviewing;
    return review;
  }

  #formWithChoices(fields = {}) {
    const chosen = this.words.filter((word) => word.chosen).map((word) => [word.id, word.chosen]);
    return this.#form(this.#reviewed, { choices: JSON.stringify(Object.fromEntries(chosen)), ...fields });
  }

  #form({ file, settings, choices }, more = {}) {
    const form = new FormData();
    const fields = { file, ...options(), glossary: merged(glossary(), choices.glossary).join("\n"), ...more };
    for (const [field, value] of [...Object.entries(fields), ...settings]) form.append(field, value);
    return form;
  }
}
