// What the server answers. questions.cpp and position.cpp write these.

export type Outcome = "win" | "loss" | "draw";
export type Place = { line: number; column: number };
export type Failure = { error: string; place?: Place };
export type CatalogueGame = { name: string; title: string; rules: string };

export type Table = {
  axes: { name: string; first: string; size: number }[];
  constants: Record<string, string>;
  outcomes: (Outcome | null)[];
  grundy: (number | null)[];
  shows_grundy: boolean;
  columns?: number;
};

/** Its outcome is the mover's. */
export type Move = { typed: string; text: string; again: boolean; outcome?: Outcome; value?: string };
export type Start = { cell: string } | { case: string };

export type Answers = {
  rules: { input: string; remarks: string[]; has_opening: boolean };
  table: { table: Table | null; smallest_cases?: { answer: string; inputs: string[] }[] };
  samples: {
    samples: { line: number; input: string; expected: string; found: string; verdict: string }[];
  };
  formula: {
    status: "proved" | "checked" | "table";
    text: string;
    evidence: string;
    formula: string | null;
    about?: string;
    with_lets?: string;
    words?: string;
    strategy?: string;
    automaton?: object;
    other_findings?: object[];
  };
  position: {
    position: string;
    board: string[];
    mover: "first" | "second";
    outcome: Outcome;
    value?: string;
    scores?: [string, string];
    moves: Move[];
    has_more: boolean;
    perfect?: number;
    why: string[];
    svg?: string;
  };
  program: { source: string; notes: string[] };
};
