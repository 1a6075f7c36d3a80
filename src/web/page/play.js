import { Section, button, byId, make } from "./dom.js";

/** @typedef {import("./answers").Answers["position"]} Position */
/** @typedef {import("./answers").Move} Move */
/** @typedef {import("./answers").Start} Start */
/** @typedef {import("./edition.js").Edition} Edition */
/** @typedef {{ move: Move, mover: string, byReferee: boolean, remark: string }} Played */

// A draw may consist of extra turns without end.
const MOST_REPLIES = 30;

/** @param {Position} now */
function standingOf(now) {
  const player = `the ${now.mover} player`;
  const isOver = now.moves.length === 0;
  if (now.value !== undefined) {
    const scores = now.scores ? ` Scores: ${now.scores[0]} to ${now.scores[1]}.` : "";
    if (isOver) return `Play has ended with the value ${now.value}.${scores}`;
    return `The ${now.mover} player moves. Perfect play gives the value ${now.value}.${scores}`;
  }
  if (isOver) {
    const verb = { win: "has won", loss: "has lost", draw: "has drawn" }[now.outcome];
    return `Play has ended: ${player} ${verb}.`;
  }
  const prospect = { win: "can win", loss: "will lose", draw: "can draw" }[now.outcome];
  return `The ${now.mover} player moves, and ${prospect}.`;
}

/**
 * @param {Position} now
 * @param {Move} move
 */
function remarkOn(now, move) {
  if (!move.outcome) return "";
  const best = now.perfect === undefined ? undefined : now.moves[now.perfect].value;
  if (move.value !== undefined)
    return best === undefined || move.value === best ? "" : ", which gives something away";
  return move.outcome === now.outcome ? "" : `, which throws the ${now.outcome} away`;
}

/**
 * The outcome for whoever moves next, as in the table.
 * @param {Move} move
 */
function colourOf({ outcome, again, value }) {
  if (!outcome || value !== undefined) return "";
  return again ? outcome : { win: "loss", loss: "win", draw: "draw" }[outcome];
}

/** A game that is played from a position. The server keeps nothing, so it is sent every move. */
export class Play {
  constructor() {
    this.section = new Section("position");
    this.back = byId("back", HTMLButtonElement);
    this.replies = byId("replies", HTMLInputElement);
    /** @type {{ edition: Edition, start: Start } | null} */
    this.game = null;
    /** @type {Played[]} */
    this.played = [];
    this.back.addEventListener("click", () => this.undo());
  }

  clear() {
    this.game = null;
    this.back.disabled = true;
    this.section.show();
  }

  /**
   * @param {Edition} edition
   * @param {Start} start
   */
  begin(edition, start) {
    this.game = { edition, start };
    this.played = [];
    this.refresh();
  }

  undo() {
    const own = this.played.map((each) => each.byReferee).lastIndexOf(false);
    this.played.length = Math.max(own, 0);
    this.refresh();
  }

  /**
   * @param {Position} now
   * @param {Move} move
   * @param {boolean} byReferee
   */
  add(now, move, byReferee) {
    this.played.push({ move, mover: now.mover, byReferee, remark: remarkOn(now, move) });
  }

  /** @param {string} user The player whom referee is to answer, if any. */
  async refresh(user = "") {
    this.section.wait();
    this.back.disabled = this.played.length === 0;
    for (let count = 0; this.game; ++count) {
      const moves = this.played.map((each) => each.move.typed);
      const now = await this.game.edition.ask("position", { ...this.game.start, moves });
      if (!now) return;
      if ("error" in now) return this.section.fail(now);
      if (!user || now.mover === user || now.perfect === undefined || count === MOST_REPLIES)
        return this.show(now);
      this.add(now, now.moves[now.perfect], true);
    }
  }

  /** @param {Position} now */
  show(now) {
    const told = this.played.slice(-2).map(({ move, mover, byReferee, remark }) => {
      return `${byReferee ? "referee" : `The ${mover} player`} played ${move.text}${remark}.`;
    });
    const colour = now.value === undefined ? now.outcome : "win";
    const choices = now.moves.map((move) => {
      const label = move.value === undefined ? move.text : `${move.text}: ${move.value}`;
      return button(label, colourOf(move), () => {
        this.add(now, move, false);
        this.refresh(this.replies.checked ? now.mover : "");
      });
    });
    /** @type {HTMLElement[]} */
    const parts = [
      make("p", "played", told.join(" ")),
      make("p", "now", make("code", colour, now.position), standingOf(now)),
    ];
    if (now.board.length > 0) parts.push(make("pre", "statement", now.board.join("\n")));
    parts.push(make("div", "choices moves", ...choices, now.has_more ? "and more" : ""));
    if (choices.length > 0 && now.value !== undefined)
      parts.push(make("p", "quiet", "After each move stands its value from here on."));
    parts.push(make("h3", "", "Why"), ...now.why.map((words) => make("p", "", words)));
    if (now.svg) {
      // As an image, an SVG can run no script.
      const picture = make("img", "");
      picture.src = `data:image/svg+xml,${encodeURIComponent(now.svg)}`;
      picture.alt = "The moves from here, and a line of perfect play";
      parts.push(picture);
    }
    this.section.show(...parts);
  }
}
