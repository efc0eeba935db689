// The size of the drawing, and starting it afresh.

import { exampleOf, jobs, taskFor } from '../jobs';
import { capitalized, figure } from '../jobs/words';
import { catalog } from '../library/module';
import { filled, resized } from '../state/drawing';
import type { Store } from '../state/store';
import { find, onPress, whenChanged } from './dom';
import { numberIn } from './fields';
import { complain } from './notice';

export function attachSize(store: Store): void {
  const inputs = { rows: find('input', 'rows'), cols: find('input', 'cols') };
  const blank = (): number => jobs[store.state.job].blank;
  const showSize = (): void => {
    const { rows, cols } = store.sheet.task.drawing;
    [inputs.rows.valueAsNumber, inputs.cols.valueAsNumber] = [rows, cols];
    find('h2', 'size-title').textContent = capitalized(jobs[store.state.job].noun);
  };
  const resize = (): void => {
    const { drawing } = store.sheet.task;
    const [rows, cols] = [
      numberIn(inputs.rows) ?? drawing.rows,
      numberIn(inputs.cols) ?? drawing.cols,
    ];
    if (rows * cols > catalog.mostCells) {
      complain(`${rows} × ${cols} is too large`, `use at most ${figure(catalog.mostCells)} cells`);
    } else if (rows !== drawing.rows || cols !== drawing.cols) {
      store.edit({ drawing: resized(drawing, rows, cols, blank()) });
    }
    showSize();
  };
  for (const input of Object.values(inputs)) {
    input.max = String(catalog.mostCells);
    input.addEventListener('change', resize);
  }
  store.subscribe(whenChanged(() => store.sheet.task, showSize));

  onPress('clear', () => {
    const { settings, drawing } = store.sheet.task;
    store.open({ task: taskFor(filled(drawing.rows, drawing.cols, blank()), settings) });
  });
  onPress('example', () => {
    store.open(exampleOf(store.state.job));
  });
}
