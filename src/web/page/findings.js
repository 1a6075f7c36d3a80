import { make } from "./dom.js";

/** @typedef {import("./answers").Answers} Answers */

/** @param {Answers["formula"]} found */
export function formulaView(found) {
  const label = { proved: "proved", checked: "checked, not proved", table: "no formula" };
  const evidence = make("span", "quiet", found.evidence);
  const badge = make("span", `badge ${found.status}`, label[found.status]);
  const status = make("p", "", badge, evidence);
  if (found.formula === null || found.automaton || found.other_findings) {
    const summary = found.automaton && found.words ? [make("p", "", found.words)] : [];
    const whole = make("details", "", make("summary", "", "All that was found"));
    whole.append(make("pre", "", found.text));
    whole.open = !found.automaton;
    return [...summary, status, whole];
  }
  const parts = [
    make("p", "", found.about || ""),
    make("pre", "statement", found.with_lets || found.formula),
  ];
  if (found.strategy) parts.push(make("p", "", `To win: ${found.strategy}`));
  return [...parts, status];
}

/** @param {Answers["samples"]["samples"][number]} sample */
export function sampleView(sample) {
  /**
   * @param {string} heading
   * @param {string} text
   */
  const column = (heading, text) =>
    make("div", "", make("span", "quiet", heading), make("pre", "", text.trim()));
  const columns = [column("input", sample.input), column("the sample gives", sample.expected)];
  if (sample.verdict !== "agrees") columns.push(column("the rules give", sample.found));
  const verdict = make("span", `badge ${sample.verdict}`, sample.verdict);
  return make(
    "div",
    "",
    make("p", "", verdict, make("span", "quiet", `line ${sample.line}`)),
    make("div", "sample", ...columns),
  );
}
