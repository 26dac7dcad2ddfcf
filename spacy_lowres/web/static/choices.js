// What a user has chosen in one file, for one language.
import { merged } from "./glossary.js";
import { bare } from "./words.js";

const sentence = ({ before, original, after }) => [bare(before), original, bare(after)].join("\n");
const isAtPlaceOf = (word) => (other) => ["part", "line", "column"].every((key) => other[key] === word[key]);

/** A word's id holds for one reading: a `file`, and the `settings` that it is read with. */
export class Choices {
  /** What was chosen for everywhere. As a glossary, it also reaches the places that no review has listed. */
  glossary = [];
  #readings = new Map();

  add(word, spelling, reading) {
    word.chosen = spelling;
    this.#readings.set(word, reading);
  }

  addEverywhere(spelling) {
    this.glossary = merged(this.glossary, [spelling]);
  }

  /** A new review's findings, with the chosen words in place of their twins. */
  among(findings, reading) {
    const isCurrent = ([, { file, settings }]) => file === reading.file && String(settings) === String(reading.settings);
    this.#findAgain([...this.#readings].filter((entry) => !isCurrent(entry)), findings, reading);
    const chosen = [...this.#readings].filter(isCurrent).map(([word]) => word);
    return [...new Map([...findings, ...chosen].map((word) => [word.id, word])).values()].sort((a, b) => a.id - b.id);
  }

  /** A word is known by its sentence and place. In a new version of the file, a sentence that occurs once is enough. */
  #findAgain(earlier, findings, reading) {
    const wanted = new Set(earlier.map(([word]) => word.original));
    const twins = Map.groupBy(findings.filter((word) => wanted.has(word.original)), sentence);
    for (const [word, { file }] of earlier) {
      const alike = twins.get(sentence(word)) ?? [];
      const twin = file !== reading.file && alike.length === 1 ? alike[0] : alike.find(isAtPlaceOf(word));
      if (!twin) continue;
      this.#readings.delete(word);
      this.add(twin, word.chosen, reading);
    }
  }
}
