// The part of CodeMirror 5 that editor.js uses. Debian has no declarations for it.

type Spot = { line: number; ch: number };

interface LineStream {
  sol(): boolean;
  eol(): boolean;
  eatSpace(): boolean;
  next(): string | undefined;
  current(): string;
  match(pattern: string | RegExp): unknown;
}

interface Mode<State> {
  startState(): State;
  token(this: Mode<State>, stream: LineStream, state: State): string | null;
}

interface Mirror {
  on(event: "change", act: () => void): void;
  getValue(): string;
  setValue(text: string): void;
  getLine(line: number): string;
  lastLine(): number;
  markText(from: Spot, to: Spot, options: { className: string }): { clear(): void };
  addLineClass(line: number, where: "background", className: string): object;
  removeLineClass(row: object, where: "background"): void;
}

declare const CodeMirror: {
  (parent: HTMLElement, options: object): Mirror;
  defineMode<State>(name: string, make: () => Mode<State>): void;
};
