// One file in the File view: its settings, its review and its download.
import { addToGlossary } from "./glossary.js";
import { hint, restorer } from "./options.js";
import { byId, download, element } from "./page.js";
import { drawReview, redrawSentences } from "./review.js";
import { relay, say, saying, speak } from "./speech.js";
import { Upload } from "./upload.js";
import { WordBox } from "./wordbox.js";
import { isChanged, isDoubtful, showCounts } from "./words.js";

export class Card {
  node = byId("card").content.firstElementChild.cloneNode(true);
  /** Its elements, by their data-part. */
  #parts = Object.fromEntries([...this.node.querySelectorAll("[data-part]")].map((part) => [part.dataset.part, part]));
  #box = new WordBox(this.#parts.review, (...choice) => this.#choose(...choice));
  #opened = new Set();
  #pipeline;

  /** `cards` is the set of all that are on the page. */
  constructor(name, cards, removed) {
    this.cards = cards;
    this.upload = new Upload(name, this.#parts.problem);
    const { title, review, saveAs, extension, type, encoding, columns, retry, remove, next, save, status } = this.#parts;
    const [, stem, suffix = ""] = name.match(/^(.+?)(\.[^.]+)?$/s);
    title.textContent = review.ariaLabel = name;
    saveAs.value = saveAs.placeholder = `${stem}-restored`;
    extension.textContent = suffix;
    for (const setting of [type, encoding]) {
      setting.addEventListener("change", () => {
        this.#offerColumns([]);
        this.review();
      });
    }
    columns.addEventListener("change", () => this.review());
    retry.addEventListener("click", () => this.review());
    next.addEventListener("click", () => this.#box.nextDoubt() || say(status, "noDoubts"));
    save.addEventListener("click", () => this.download());
    remove.addEventListener("click", () => removed(this));
    speak(this.node);
  }

  async review() {
    const { type, encoding, columns, status, problem, retry } = this.#parts;
    const ticked = [...columns.querySelectorAll(":checked")].map((box) => ["column", box.value]);
    const settings = [["type", type.value], ["encoding", encoding.value], ...ticked].filter(([, value]) => value);
    if (this.#pipeline !== restorer()) this.#show(null); // No choice must be made among the old language's words.
    this.#pipeline = restorer();
    say(status, "working");
    const review = await this.upload.review(settings);
    if (review === undefined) return;
    this.#show(review);
    retry.hidden = problem.dataset.say !== "offline";
  }

  async download() {
    const { status, track, saveAs, extension } = this.#parts;
    const others = [...this.cards].filter((card) => card !== this).map((card) => card.upload);
    say(status, "working");
    const restored = await this.upload.restored(track.checked && !track.parentElement.hidden, others);
    if (restored === null) say(status, "");
    if (!restored) return;
    const [stem, suffix] = [saveAs.value.trim() || saveAs.placeholder, extension.textContent];
    download(stem.toLowerCase().endsWith(suffix.toLowerCase()) ? stem : stem + suffix, restored.content);
    this.#showNotes(restored.notes);
    say(status, (await this.upload.isSavedSince()) ? "savedSince" : "downloaded");
  }

  #choose(word, spelling, scope) {
    this.upload.choose(word, spelling, scope !== "here");
    this.#box.repaint();
    redrawSentences(this.#parts.review, this.upload.words);
    this.#count();
    say(this.#parts.status, "");
    if (scope === "always") addToGlossary([spelling]);
    if (scope === "everywhere") this.review();
  }

  #show(review) {
    const { counts, status, actions, track, type, encoding, sample, otherLanguage } = this.#parts;
    const layout = { lang: restorer().lang, hasLines: Boolean(review?.encoding), opened: this.#opened };
    this.#box.redraw(() => drawReview(this.#parts.review, review ? this.upload.words : [], layout));
    if (review) {
      this.#count();
      this.#offerColumns(review.headers);
    } else counts.replaceChildren();
    say(status, "");
    hint(otherLanguage, review?.other_language);
    this.#showNotes(review?.notes ?? []);
    showDetected(type, review?.type);
    showDetected(encoding, review?.encoding);
    encoding.parentElement.hidden = review?.encoding === null;
    sample.textContent = review?.sample ?? "";
    sample.parentElement.hidden = !review?.sample;
    track.parentElement.hidden = !review?.tracks_changes;
    actions.hidden = !review;
  }

  #count() {
    const { counts, next } = this.#parts;
    const { words } = this.upload;
    if (words.some(isChanged) || words.some(isDoubtful)) showCounts(counts, words);
    else counts.replaceChildren(saying("span", "nothingToChange"));
    next.hidden = !words.some((word) => word.is_doubtful);
  }

  #showNotes(notes) {
    const news = notes.filter((note) => !note.includes("encoding was guessed")); // The sample shows that better.
    this.#parts.notes.replaceChildren(...news.map((note) => relay(element("p", {}), `${this.upload.name}: ${note}`)));
  }

  #offerColumns(headers) {
    const { columns } = this.#parts;
    const boxes = [...columns.querySelectorAll("input")];
    if (boxes.map((box) => box.value).join("\n") === headers.join("\n")) return;
    const label = (value) => {
      const checked = boxes.some((box) => box.checked && box.value === value);
      return element("label", {}, Object.assign(element("input", { type: "checkbox", value }), { checked }), value);
    };
    columns.replaceChildren(...headers.map(label));
    columns.parentElement.hidden = !headers.length;
  }
}

function showDetected(select, value) {
  const label = [...select.options].find((option) => option.value === value)?.text ?? value;
  say(select.options[0], label && !select.value ? "detected" : "automatic", { label });
}
