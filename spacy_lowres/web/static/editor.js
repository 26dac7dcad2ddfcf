// The field that people type in. A chosen spelling is a mark on its word, as bold is in a word processor, so the editor
// carries it through typing, cutting, pasting, dragging and undo.
import { byId, stored } from "./page.js";
import {
  baseKeymap, EditorState, EditorView, Fragment, history, keymap, redo, Schema, Slice, splitBlock, TextSelection, undo,
} from "./prosemirror/prosemirror.js";

const LETTER = /[\p{L}\p{M}]/u;
const CHOICE = "data-choice";
const draft = stored("sessionStorage", "draft");

const schema = new Schema({
  nodes: {
    doc: { content: "line+" },
    line: { content: "text*", toDOM: () => ["div", 0], parseDOM: [{ tag: "div" }, { tag: "p" }] },
    text: {},
  },
  marks: {
    choice: {
      attrs: { pipeline: {}, original: {}, spelling: {} },
      inclusive: false,
      excludes: "", // Each language has its own.
      toDOM: ({ attrs }) => ["span", { [CHOICE]: JSON.stringify(attrs) }],
      parseDOM: [{ tag: `[${CHOICE}]`, getAttrs: (node) => JSON.parse(node.getAttribute(CHOICE)) }],
    },
  },
});

function asLines(text) {
  const lines = text.split(/\r\n?|\n/).map((line) => schema.node("line", null, line ? schema.text(line) : null));
  return new Slice(Fragment.from(lines), 1, 1);
}

/** Another program's HTML would lose its tabs and empty lines, so take its plain text. */
function pasteAsText(view, event) {
  const data = event.clipboardData;
  if (data.getData("text/html").includes(CHOICE)) return false;
  event.preventDefault();
  return view.pasteText(data.getData("text/plain")) || true;
}

/** A phone's keyboard pastes by typing, and the browser would keep the marks of the text that it replaces. */
function typeAsText(view, event) {
  const [range] = event.getTargetRanges();
  if (event.inputType !== "insertText" || !range || !event.data) return false;
  if (range.collapsed && !event.data.includes("\n")) return false;
  event.preventDefault();
  const [start, end] = [[range.startContainer, range.startOffset], [range.endContainer, range.endOffset]].map(
    (point) => view.state.doc.resolve(view.posAtDOM(...point)),
  );
  view.dispatch(view.state.tr.setSelection(TextSelection.between(start, end)).replaceSelection(asLines(event.data)).scrollIntoView());
  return true;
}

export class Editor {
  #view;

  /** `edited` gets a function that gives the new position of an old one. */
  constructor(edited) {
    const keys = { ...baseKeymap, "Shift-Enter": splitBlock, "Mod-z": undo, "Mod-y": redo, "Shift-Mod-z": redo };
    const saved = draft.get();
    this.#view = new EditorView({ mount: byId("input") }, {
      state: EditorState.create({ schema, doc: saved && schema.nodeFromJSON(saved), plugins: [history(), keymap(keys)] }),
      clipboardTextParser: asLines,
      clipboardTextSerializer: ({ content }) => content.textBetween(0, content.size, "\n"),
      handleDOMEvents: { paste: pasteAsText, beforeinput: typeAsText },
      dispatchTransaction: (change) => {
        this.#view.updateState(this.#view.state.apply(change));
        if (change.docChanged && !change.getMeta("choice")) edited((position) => change.mapping.map(position));
      },
    });
    const save = () => draft.set(this.#view.state.doc.toJSON());
    addEventListener("pagehide", save);
    document.addEventListener("visibilitychange", save); // A phone may close a hidden page without a word.
  }

  /** Each line's text, and the position of its start. */
  lines() {
    const lines = [];
    this.#view.state.doc.forEach((line, offset) => lines.push({ text: line.textContent, position: offset + 1 }));
    return lines;
  }

  /** By position, the choices whose words are still as they were. */
  choices(pipeline) {
    const { doc } = this.#view.state;
    const choices = new Map();
    doc.descendants((node, position) => {
      const choice = node.marks.find((mark) => mark.attrs.pipeline === pipeline)?.attrs;
      if (!choice || choice.original !== node.text) return;
      const end = position + node.nodeSize;
      if (!LETTER.test(doc.textBetween(position - 1, position) + doc.textBetween(end, end + 1))) choices.set(position, choice);
    });
    return choices;
  }

  /** A choice is no step to undo, so that undoing some typing never takes one away. */
  choose(pipeline, choices) {
    const change = this.#view.state.tr.setMeta("choice", true).setMeta("addToHistory", false);
    for (const { position, original, spelling } of choices) {
      const end = position + original.length;
      if (end > change.doc.content.size || change.doc.textBetween(position, end) !== original) continue;
      for (const mark of change.doc.nodeAt(position).marks) {
        if (mark.attrs.pipeline === pipeline) change.removeMark(position, end, mark);
      }
      change.addMark(position, end, schema.mark("choice", { pipeline, original, spelling }));
    }
    this.#view.dispatch(change);
  }
}
