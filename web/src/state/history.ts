// Undo and redo for one tab.

import type { Sheet } from './sheet';

const MOST_STEPS = 200;
/** Fewer steps are kept of a large drawing, so that they hold no more cells than this. */
const MOST_CELLS = 1 << 26;

export class History {
  readonly #past: Sheet[] = [];
  #future: Sheet[] = [];

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Remembers the sheet that an edit replaced. */
  record(before: Sheet): void {
    this.#future = [];
    this.#past.push(before);
    const cells = (): number =>
      this.#past.reduce((sum, old) => sum + old.task.drawing.cells.length, 0);
    while (this.#past.length > MOST_STEPS || cells() > MOST_CELLS) this.#past.shift();
  }

  undo(now: Sheet): Sheet {
    return step(now, this.#past, this.#future);
  }

  redo(now: Sheet): Sheet {
    return step(now, this.#future, this.#past);
  }
}

function step(now: Sheet, from: Sheet[], to: Sheet[]): Sheet {
  const next = from.pop();
  if (next) to.push(now);
  return next ?? now;
}
