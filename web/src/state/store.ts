// The page's state, and the only place where it changes. Views subscribe and redraw from it.

import type { Task } from '#wasm';
import { History } from './history';
import { currentResult, edited, type JobName, type Result, type Sheet } from './sheet';

/** What outlives a reload. */
export interface State {
  job: JobName;
  /** In seconds; 0 for none. */
  timeLimit: number;
  sheets: Record<JobName, Sheet>;
}

export class Store {
  #state: State;
  /** The sheet from before the stroke that is being drawn. */
  #beforeStroke: Sheet | undefined;
  readonly #histories = { farm: new History(), unmatch: new History(), paint: new History() };
  readonly #listeners: (() => void)[] = [];

  constructor(state: State) {
    this.#state = state;
  }

  get state(): State {
    return this.#state;
  }

  get sheet(): Sheet {
    return this.#state.sheets[this.#state.job];
  }

  get history(): History {
    return this.#histories[this.#state.job];
  }

  get isDrawing(): boolean {
    return this.#beforeStroke !== undefined;
  }

  /** Calls `listener` now, and after every change. */
  subscribe(listener: () => void): void {
    this.#listeners.push(listener);
    listener();
  }

  show(job: JobName): void {
    this.endStroke();
    this.#update({ job });
  }

  setTimeLimit(timeLimit: number): void {
    this.#update({ timeLimit });
  }

  /** Shows a sheet in its own tab, in place of the one there. That can be undone. */
  open(sheet: Sheet): void {
    const { job } = sheet.task.settings;
    this.endStroke();
    this.#histories[job].record(this.#state.sheets[job]);
    this.#update({ job, sheets: { ...this.#state.sheets, [job]: sheet } });
  }

  edit(change: Partial<Task>): void {
    if (change.drawing === this.sheet.task.drawing) return;
    if (!this.isDrawing) this.history.record(this.sheet);
    this.#put(edited(this.sheet, change));
  }

  /** Makes all edits until `endStroke` one step of undo. */
  beginStroke(): void {
    this.#beforeStroke ??= this.sheet;
  }

  endStroke(how: 'keep' | 'discard' = 'keep'): void {
    const before = this.#beforeStroke;
    if (!before) return;
    this.#beforeStroke = undefined;
    if (how === 'keep' && before.task !== this.sheet.task) this.history.record(before);
    this.#put(how === 'keep' ? this.sheet : before);
  }

  undo(): void {
    this.endStroke();
    this.#put(this.history.undo(this.sheet));
  }

  redo(): void {
    this.endStroke();
    this.#put(this.history.redo(this.sheet));
  }

  /** Takes a run's result. One for an earlier task is better than nothing, and is shown as stale. */
  report(result: Result): void {
    const sheet = this.#state.sheets[result.task.settings.job];
    if (result.task === sheet.task || !currentResult(sheet)) this.#put({ ...sheet, result });
  }

  #put(sheet: Sheet): void {
    this.#update({ sheets: { ...this.#state.sheets, [sheet.task.settings.job]: sheet } });
  }

  #update(change: Partial<State>): void {
    this.#state = { ...this.#state, ...change };
    for (const listener of this.#listeners) listener();
  }
}
