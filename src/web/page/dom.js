// Everything on the page is built here, from text nodes. No text is ever parsed as HTML.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {string} className
 * @param {() => void} act
 */
export function button(label, className, act) {
  const element = make("button", className, label);
  element.type = "button";
  element.addEventListener("click", act);
  return element;
}

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${id}`);
  return element;
}

/** A section of the page, which shows an answer, a failure, or that it waits for one. */
export class Section {
  /** @param {string} id */
  constructor(id) {
    this.element = byId(id, HTMLElement);
  }

  /** @param {boolean} isWaiting */
  wait(isWaiting = true) {
    this.element.setAttribute("aria-busy", String(isWaiting));
  }

  /** @param {(Node | string)[]} children */
  show(...children) {
    this.element.getElementsByClassName("body")[0].replaceChildren(...children);
    this.wait(false);
  }

  /** @param {import("./answers").Failure} failure */
  fail(failure) {
    this.show(make("pre", "failure", failure.error));
  }
}
