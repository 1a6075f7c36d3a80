import { byId } from "./dom.js";

/** @typedef {{ closing: string, startsStatement: boolean }} ModeState */

// A statement's first word is its keyword, so the page needs no list of them.
CodeMirror.defineMode("rules", () => ({
  startState: () => ({ closing: "", startsStatement: true }),
  token(stream, /** @type {ModeState} */ state) {
    if (stream.sol() && state.closing !== '"""') Object.assign(state, this.startState());
    if (!state.closing && stream.eatSpace()) return null;
    const wasAtStart = state.startsStatement;
    state.startsStatement = false;
    if (!state.closing && stream.match(/^"""|^"/)) state.closing = stream.current();
    if (state.closing) {
      while (state.closing && !stream.eol()) {
        if (stream.match(state.closing)) state.closing = "";
        else stream.match(/^\\?[^]/);
      }
      return "string";
    }
    if (stream.match(/^'\\?.'/)) return "string";
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^\d[\d_]*(\.\d+)?(e\d+)?/)) return "number";
    if (stream.match(/^(for|if|in|and|or|not|xor|scoring|again|gives)\b/)) return "keyword";
    if (stream.match(/^\w+/)) return wasAtStart ? "keyword" : null;
    state.startsStatement = stream.next() === ";";
    return null;
  },
}));

/** The rules, with a mistake marked where it stands. */
export class Editor {
  /** @param {() => void} onChange */
  constructor(onChange) {
    this.mirror = CodeMirror(byId("editor", HTMLElement), {
      mode: "rules",
      lineNumbers: true,
      lineWrapping: true,
      screenReaderLabel: "The rules",
      // Tab must lead out of it.
      extraKeys: { Tab: false, "Shift-Tab": false },
    });
    this.mirror.on("change", onChange);
    this.message = byId("mistake", HTMLElement);
    this.unmark = () => {};
  }

  get rules() {
    return this.mirror.getValue();
  }

  set rules(rules) {
    this.mirror.setValue(rules);
  }

  /** @param {import("./answers").Failure | null} failure */
  showMistake(failure) {
    this.unmark();
    this.message.hidden = !failure;
    if (!failure) return;
    // The mark takes the place of the message's own excerpt.
    this.message.textContent = failure.place
      ? failure.error.split("\n")[0].replace(/^<rules>:(\d+):\d+:/, "Line $1:")
      : failure.error;
    if (!failure.place) return;
    const line = Math.min(failure.place.line - 1, this.mirror.lastLine());
    const characters = [...this.mirror.getLine(line)];
    // A mistake may be that something is missing after the last character.
    const column = Math.max(Math.min(failure.place.column, characters.length) - 1, 0);
    const start = characters.slice(0, column).join("").length;
    const word = /^\w+|^./u.exec(characters.slice(column).join("")) || [""];
    const mark = this.mirror.markText(
      { line, ch: start },
      { line, ch: start + word[0].length },
      { className: "mistaken" },
    );
    const row = this.mirror.addLineClass(line, "background", "mistaken-line");
    this.unmark = () => {
      mark.clear();
      this.mirror.removeLineClass(row, "background");
    };
  }
}
