// The elements of index.html.

export function need<T>(found: T | null): T {
  if (found === null) throw new Error("The page lacks a part of itself.");
  return found;
}

export const canvas = need(document.querySelector("canvas"));
/** It has the focus while a field does, for what input methods compose. */
export const entry = need(document.querySelector("textarea"));
export const picker = need(document.querySelector("input"));
/** Repeats the editor's last message, for screen readers. */
export const status = need(document.querySelector("output"));
/** Covers the page while it has words. */
export const notice = need(document.querySelector("[role=alert]"));

export const textOf = (id: string): string => need(document.getElementById(id)).textContent;

/** The page as it was built: with no bug, and nothing that an extension or a server has added. */
export function blankPage(): string {
  const own = [...document.querySelectorAll("[data-own]")].map((part) => part.outerHTML);
  const bug = need(document.getElementById("bug")).cloneNode() as Element;
  own.splice(own.length - 3, 0, bug.outerHTML);
  return `<!doctype html>\n<html lang="en">\n${own.join("\n")}\n</html>\n`;
}
