// All that one tab holds. A sheet is never changed in place, so undo only keeps the old ones.

import type { Outcome, Settings, Source, Task } from '#wasm';

export type JobName = Settings['job'];

export interface Result {
  /** What was solved. After an edit, that is no longer the sheet's own task. */
  task: Task;
  outcome?: Outcome;
  /** Why the task cannot be solved. */
  fault?: string;
  /** Whether the search is over. */
  final: boolean;
}

export interface Sheet {
  task: Task;
  result?: Result;
  /** A layout from a link, which is yet to be scored. */
  offered?: string;
  /** The Minecraft file that the plot was read from. */
  terrain?: Source;
}

/** The sheet's result, unless an edit has outdated it. */
export function currentResult(sheet: Sheet): Result | undefined {
  return sheet.result?.task === sheet.task ? sheet.result : undefined;
}

/** The best layout that is known for the sheet as it stands. */
export function layoutOf(sheet: Sheet): string | undefined {
  return currentResult(sheet)?.outcome?.layout ?? sheet.offered;
}

/** The sheet after an edit. The old result stays on show until a new one comes. */
export function edited(sheet: Sheet, change: Partial<Task>): Sheet {
  const task = { ...sheet.task, ...change };
  const [before, after] = [sheet.task.drawing, task.drawing];
  const fits = before.rows === after.rows && before.cols === after.cols;
  return fits ? { task, result: sheet.result, terrain: sheet.terrain } : { task };
}
