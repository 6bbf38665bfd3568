// Gives background work its turns. editor/platform/tasks_page.cpp has the other side.
import { fail, isRunning } from "./frames.js";
import { program } from "./program.js";

/** JavaScript Promise Integration, which TypeScript's library lacks. */
const { Suspending, promising } = WebAssembly as {
  Suspending?: new (call: () => Promise<void>) => object;
  promising?: (call: (task: number) => number) => (task: number) => Promise<number>;
};

/** Without it, each piece of work has only one turn, which lasts to its end. */
export const canSuspend = Suspending !== undefined;

// A message comes sooner than a timer, and as soon in a hidden tab.
const { port1, port2 } = new MessageChannel();
const waiting: (() => void)[] = [];
port1.onmessage = () => {
  if (isRunning()) waiting.shift()?.();
};

function nextTurn(): Promise<void> {
  port2.postMessage(null);
  return new Promise((resolve) => waiting.push(resolve));
}

export const taskCalls = {
  page_start_task(task: number): void {
    const run = promising?.(program.shove_run_task) ?? program.shove_run_task;
    nextTurn()
      .then(() => run(task))
      .catch(fail);
  },
  page_suspend: Suspending ? new Suspending(nextTurn) : () => undefined,
};
