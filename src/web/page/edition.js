/** @typedef {import("./answers").Answers} Answers */

const PAGE = crypto.randomUUID();
let count = 0;

/** The rules as they stand at one moment. The server drops its work on earlier editions. */
export class Edition {
  /**
   * @param {string} rules
   * @param {string[]} settings
   */
  constructor(rules, settings) {
    this.fields = { page: PAGE, edition: ++count, rules, settings };
    /** @type {Map<string, AbortController>} */
    this.open = new Map();
    this.isRetired = false;
  }

  retire() {
    this.isRetired = true;
    for (const request of this.open.values()) request.abort();
  }

  /**
   * Gives null once the edition is retired, or the question has been asked again.
   * @template {keyof Answers} Question
   * @param {Question} question
   * @param {object} details
   * @returns {Promise<Answers[Question] | import("./answers").Failure | null>}
   */
  async ask(question, details = {}) {
    if (this.isRetired) return null;
    const earlier = this.open.get(question);
    if (earlier) earlier.abort();
    const request = new AbortController();
    this.open.set(question, request);
    let answer;
    try {
      const reply = await fetch(`api/${question}`, {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify({ ...this.fields, ...details }),
        signal: request.signal,
      });
      const isJson = reply.headers.get("Content-Type") === "application/json";
      answer = isJson ? await reply.json() : { error: await reply.text() };
    } catch {
      answer = { error: "referee does not answer; is 'referee serve' still running?" };
    }
    return request.signal.aborted ? null : answer;
  }
}
