// The Text view: what is typed, and beside it the same text restored.
import { LiveAnswer, Requests } from "./api.js";
import { Editor } from "./editor.js";
import { addToGlossary, glossary, merged } from "./glossary.js";
import { hint, options, restorer, whenOptionsChange } from "./options.js";
import { byId, copy, element, fragment } from "./page.js";
import { say } from "./speech.js";
import { paint, WordBox, wordButton } from "./wordbox.js";
import { everywhere, showCounts, spellingOf } from "./words.js";

const [result, status] = ["result", "text-status"].map(byId);
const editor = new Editor(edited);
const box = new WordBox(result, choose);
const live = new LiveAnswer(new Requests("api/restore", byId("text-problem")), question, show);

// As last restored. A word's id is its position in the editor, and follows each edit.
let lines = [];
let words = [];
// The search for further places of a word that was chosen for everywhere.
let searching;

function question(added = []) {
  const text = editor.lines().map((line) => line.text).join("\n");
  return { text, ...options(), glossary: merged(glossary(), added).join("\n") };
}

function edited(moved) {
  for (const word of words) word.id = moved(word.id);
  say(status, "");
  live.outdate();
}

function show(answer) {
  const before = lines;
  lines = answer ? withWords(editor.lines(), [...answer.changes, ...answer.unchanged]) : [];
  words = lines.flatMap((line) => line.words);
  result.lang = restorer().lang;
  box.redraw(() => draw(before));
  showCounts(byId("counts"), words);
  hint(byId("text-hint"), answer?.other_language);
}

/** Give each line the service's words, and those that the user has chosen a spelling for. */
function withWords(typed, offered) {
  const positions = []; // The service counts code points; the editor counts UTF-16 units.
  for (let { text, position } of typed) {
    for (const letter of `${text}\n`) {
      positions.push(position);
      position += letter.length;
    }
  }
  const found = new Map(offered.map((word) => [positions[word.start], word]));
  for (const [position, { original, spelling }] of editor.choices(restorer().name)) {
    const word = found.get(position) ?? { original, restored: original, alternatives: [] };
    if (word.original === original) found.set(position, { ...word, chosen: spelling });
  }
  const waiting = [...found].sort(([first], [second]) => second - first);
  return typed.map(({ text, position }) => {
    const own = [];
    while (waiting.at(-1)?.[0] < position + text.length) {
      const [id, word] = waiting.pop();
      own.push(Object.assign(word, { id, column: id - position }));
    }
    return { text, words: own, layout: `${own.map((word) => word.column)} ${text}` };
  });
}

/** A line as plain pieces, with what `shown` makes of each word between them. */
function pieces({ text, words }, shown) {
  let done = 0;
  const parts = words.flatMap((word) => {
    const plain = text.slice(done, word.column);
    done = word.column + word.original.length;
    return [plain, shown(word)];
  });
  return [...parts, text.slice(done)];
}

/** Only the lines that differ are made anew, so that a long text stays quick. */
function draw(before) {
  const most = Math.min(before.length, lines.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head].layout === lines[head].layout) head++;
  while (head + tail < most && before.at(-1 - tail).layout === lines.at(-1 - tail).layout) tail++;
  const nodes = [...result.children];
  for (const node of nodes.slice(head, nodes.length - tail)) node.remove();
  const made = (line) => element("div", {}, line.text ? fragment(pieces(line, wordButton)) : element("br", {}));
  result.insertBefore(fragment(lines.slice(head, lines.length - tail).map(made)), nodes[nodes.length - tail] ?? null);
  result.querySelectorAll("span").forEach((node, number) => paint(node, words[number]));
}

function choose(word, spelling, scope) {
  mark(scope === "here" ? [[word, spelling]] : everywhere(words, word, spelling));
  box.repaint();
  showCounts(byId("counts"), words);
  say(status, "");
  if (scope === "always") addToGlossary([spelling]);
  if (scope === "everywhere") searching = chooseWhereUnlisted(word, spelling);
}

function mark(choices) {
  editor.choose(restorer().name, choices.map(([{ id, original }, spelling]) => ({ position: id, original, spelling })));
  for (const [word, spelling] of choices) word.chosen = spelling;
}

/** Among English words, a name is not listed. With it in a glossary, the service finds it, and passes over addresses. */
async function chooseWhereUnlisted(word, spelling) {
  const asked = question([spelling]);
  const answer = await new Requests("api/restore", byId("text-problem")).post(asked);
  if (!answer || asked.pipeline !== restorer().name) return;
  if (asked.text !== question().text) return chooseWhereUnlisted(word, spelling);
  const found = withWords(editor.lines(), answer.changes).flatMap((line) => line.words);
  const unlisted = everywhere(found.filter((other) => !other.chosen), word, spelling);
  if (!unlisted.length) return;
  mark(unlisted);
  live.outdate(0);
}

byId("next-doubt").addEventListener("click", async () => {
  if ((await live.current()) && !box.nextDoubt()) say(status, "noDoubts");
});

byId("copy").addEventListener("click", async () => {
  say(status, "");
  await searching;
  if (!(await live.current())) return;
  const text = lines.map((line) => pieces(line, spellingOf).join("")).join("\n");
  say(status, !text.trim() ? "nothingToCopy" : (await copy(text)) ? "copied" : "notCopied");
});

let pipeline;
whenOptionsChange(() => {
  if (pipeline !== restorer().name) show(null); // No choice must be made among the old language's words.
  pipeline = restorer().name;
  say(status, "");
  live.outdate(0);
});
byId("input-caption").addEventListener("click", () => byId("input").focus());
