import { Section, byId, make } from "./dom.js";
import { Edition } from "./edition.js";
import { Editor } from "./editor.js";
import { formulaView, sampleView } from "./findings.js";
import { Play } from "./play.js";
import { tableView } from "./table.js";

const FIRST_RULES = `# Take 1, 3 or 4 stones. Whoever cannot move loses.
read n in 0..1e18
state n
move n - k for k in {1, 3, 4}
sample "7" gives "Second"
`;
const MILLISECONDS_AFTER_TYPING = 50;

const sections = {
  rules: new Section("rules"),
  table: new Section("table"),
  samples: new Section("samples"),
  formula: new Section("formula"),
  program: new Section("program"),
};
const settings = byId("settings", HTMLElement);
const copy = byId("copy", HTMLButtonElement);
const play = new Play();
const editor = new Editor(() => change([]));
let edition = new Edition("", []);
let timer = 0;

/** @param {string[]} assignments The values chosen for the table's constants. */
function change(assignments) {
  edition.retire();
  edition = new Edition(editor.rules, assignments);
  for (const section of [sections.table, sections.samples, sections.formula]) section.wait();
  sections.program.show();
  copy.hidden = true;
  play.clear();
  clearTimeout(timer);
  timer = window.setTimeout(follow, MILLISECONDS_AFTER_TYPING, edition);
  sessionStorage.setItem("rules", editor.rules);
}

/** @param {Edition} own */
async function follow(own) {
  const rules = await own.ask("rules");
  if (!rules) return;
  document.body.classList.toggle("has-mistake", "error" in rules);
  editor.showMistake("error" in rules ? rules : null);
  if ("error" in rules) {
    for (const section of Object.values(sections)) section.wait(false);
    return sections.rules.show();
  }
  const notes = [`Input: ${rules.input}`, ...rules.remarks];
  sections.rules.show(...notes.map((note) => make("p", "quiet", note)));
  byId("position", HTMLElement).hidden = !rules.has_opening;
  // The table comes first, with the machine to itself.
  await Promise.race([showTable(own), new Promise((resolve) => setTimeout(resolve, 300))]);
  await Promise.all([showSamples(own), showFormula(own)]);
}

/** @param {Record<string, string>} constants */
function showSettings(constants) {
  const fields = Object.entries(constants).map(([name, value]) => {
    const field = Object.assign(make("input", ""), { name, value });
    field.addEventListener("change", () => {
      const earlier = edition.fields.settings.filter((each) => !each.startsWith(`${name}=`));
      change([...earlier, `${name}=${field.value}`]);
    });
    return make("label", "", `${name} = `, field);
  });
  settings.replaceChildren(...fields);
}

/** @param {Edition} own */
async function showTable(own) {
  const answer = await own.ask("table");
  if (!answer) return;
  if ("error" in answer) {
    if (answer.place) editor.showMistake(answer);
    return sections.table.fail(answer);
  }
  showSettings(answer.table ? answer.table.constants : {});
  sections.table.show(...tableView(answer, (start) => play.begin(own, start)));
}

/** @param {Edition} own */
async function showSamples(own) {
  const answer = await own.ask("samples");
  if (!answer) return;
  sections.samples.element.hidden = !("error" in answer) && answer.samples.length === 0;
  if ("error" in answer) return sections.samples.fail(answer);
  sections.samples.show(...answer.samples.map(sampleView));
}

/** @param {Edition} own */
async function showFormula(own) {
  const answer = await own.ask("formula");
  if (!answer) return;
  if (!("error" in answer)) return sections.formula.show(...formulaView(answer));
  if (!answer.place) return sections.formula.fail(answer);
  editor.showMistake(answer);
  sections.formula.show(make("p", "quiet", "It waits until the marked line is mended."));
}

async function writeProgram() {
  sections.program.wait();
  const answer = await edition.ask("program");
  if (!answer) return;
  if ("error" in answer) return sections.program.fail(answer);
  const notes = answer.notes.map((note) => make("p", "failure", `Note: ${note}`));
  sections.program.show(...notes, make("pre", "", answer.source));
  copy.hidden = false;
  copy.textContent = "Copy";
  copy.onclick = async () => {
    await navigator.clipboard.writeText(answer.source);
    copy.textContent = "Copied";
  };
}

function saveRules() {
  const link = make("a", "");
  link.href = `data:text/plain;charset=utf-8,${encodeURIComponent(editor.rules)}`;
  link.download = "rules.game";
  link.click();
}

async function offerCatalogue() {
  const picker = byId("catalogue", HTMLSelectElement);
  /** @type {import("./answers").CatalogueGame[]} */
  const games = await (await fetch("api/games")).json();
  for (const { name, title } of games) picker.add(new Option(`${name}: ${title}`, name));
  picker.addEventListener("change", () => {
    const game = games.find(({ name }) => name === picker.value);
    if (game) editor.rules = game.rules;
  });
}

byId("save", HTMLButtonElement).addEventListener("click", saveRules);
byId("write", HTMLButtonElement).addEventListener("click", writeProgram);
byId("case-form", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  // A slash parts the lines, as in the list of small cases.
  play.begin(edition, { case: byId("case", HTMLInputElement).value.split(" / ").join("\n") });
});
editor.rules = sessionStorage.getItem("rules") || FIRST_RULES;
offerCatalogue();
