// The program reads the clipboard at once, and a browser only later or during a paste. So the page
// keeps what it last saw there.
import { showError, tell } from "./frames.js";
import { pass, program, textAt } from "./program.js";

let text = "";
/** While the window keeps the focus, nothing else changes the clipboard. */
let isKnown = false;

function know(now: string): void {
  text = now;
  isKnown = true;
}

export function startClipboard(): void {
  addEventListener("paste", (event) => {
    event.preventDefault();
    know(event.clipboardData?.getData("text/plain") ?? "");
  });
  addEventListener("blur", () => (isKnown = false));
}

async function copy(): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    showError(
      "The browser keeps this page from the clipboard. Only Edit > Paste here has the copy.",
    );
  }
}

async function readFor(command: string): Promise<void> {
  try {
    know(await navigator.clipboard.readText());
    tell(program.shove_run_command, command);
  } catch {
    showError("The browser keeps this page from reading the clipboard. Paste with the keys.");
  }
}

export const clipboardCalls = {
  page_copy(at: number): void {
    know(textAt(at));
    void copy();
  },
  page_read_clipboard(command: number): boolean {
    if (!isKnown) void readFor(textAt(command));
    return isKnown;
  },
  page_give_clipboard(): void {
    pass(text);
  },
};
