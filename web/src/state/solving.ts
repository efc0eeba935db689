// Decides when to solve: whenever the sheet on show has no final result.
//
// A small task first gets a glance, which is too short to be worth stopping, so that it can follow
// the pointer. A full run waits for a pause in the editing, and any edit ends it.

import type { Outcome, Task } from '#wasm';
import { Engine } from '../library/engine';
import { currentResult, layoutOf, type Result } from './sheet';
import type { Store } from './store';

const GLANCE_CELLS = 64 * 64;
const GLANCE_SECONDS = 0.15;
const PAUSE_MILLISECONDS = 250;

interface Run {
  task: Task;
  /** In seconds; 0 for none. */
  limit: number;
  isGlance: boolean;
  /** Set until the pause is over. */
  timer?: number;
}

export class Solving {
  readonly #store: Store;
  readonly #engine = new Engine();
  #run: Run | undefined;

  constructor(store: Store) {
    this.#store = store;
    store.subscribe(() => {
      this.#follow();
    });
  }

  /** Ends the search, and keeps the best that it has shown. */
  stop(): void {
    const { sheet } = this.#store;
    this.#store.report({ ...currentResult(sheet), task: sheet.task, final: true });
  }

  /** Searches again. The layout on show stays unless it is beaten. */
  resume(): void {
    const result = currentResult(this.#store.sheet);
    if (result) this.#store.report({ ...result, final: false });
  }

  #follow(): void {
    const { sheet, state, isDrawing } = this.#store;
    const [{ task }, result, run] = [sheet, currentResult(sheet), this.#run];
    if (run?.isGlance) return;
    if (run) {
      if (run.task === task && run.limit === state.timeLimit && !result?.final) return;
      if (run.timer === undefined) this.#engine.end();
      clearTimeout(run.timer);
      this.#run = undefined;
    }
    if (!result && task.drawing.cells.length <= GLANCE_CELLS) {
      void this.#start((this.#run = { task, limit: GLANCE_SECONDS, isGlance: true }));
    } else if (!result?.final && !isDrawing) {
      const next: Run = (this.#run = { task, limit: state.timeLimit, isGlance: false });
      next.timer = window.setTimeout(() => void this.#start(next), PAUSE_MILLISECONDS);
    }
  }

  async #start(run: Run): Promise<void> {
    const { task, limit, isGlance } = run;
    const onProgress = (outcome: Outcome): void => {
      if (!isGlance) this.#store.report({ task, outcome, final: false });
    };
    run.timer = undefined;
    let result: Result;
    try {
      const held = layoutOf(this.#store.sheet);
      const outcome = await this.#engine.call('solve', [task, held, limit], onProgress);
      result = { task, outcome, final: !isGlance || outcome.verdict.stop === 'proved' };
    } catch (error) {
      result = { task, fault: (error as Error).message, final: true };
    }
    this.#run = undefined;
    // The user may have pressed Stop during a glance.
    const known = currentResult(this.#store.sheet);
    if (known?.task === task && known.final) result.final = true;
    this.#store.report(result);
    this.#follow();
  }
}
