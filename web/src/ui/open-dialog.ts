// The Open dialog: a file or its text, with the options of the command's readers.

import { jobs } from '../jobs';
import type { Store } from '../state/store';
import { button, find, onPress } from './dom';
import { failure, showMessage } from './messages';
import { type How, Misplaced, open } from './open';

function how(): How {
  const text = (id: string): string | undefined => find('input', id).value.trim() || undefined;
  const number = (id: string): number | undefined =>
    text(id) === undefined ? undefined : Number(text(id));
  const allLayers = find('input', 'open-all-layers').checked;
  return {
    invert: find('input', 'open-invert').checked,
    cellSize: number('open-cell-size'),
    layer: allLayers ? undefined : number('open-layer'),
    allLayers,
    symbols: text('open-symbols'),
    location: find('select', 'open-location').value || undefined,
    threshold: number('open-threshold'),
  };
}

export function attachOpenDialog(store: Store): void {
  const [dialog, form] = [find('dialog', 'open-dialog'), find('form', 'open-form')];
  const [file, text] = [find('input', 'open-file'), find('textarea', 'open-text')];
  const [fault, submit] = [find('p', 'open-fault'), find('button', 'open-submit')];
  const setBusy = (isBusy: boolean): void => {
    submit.ariaDisabled = String(isBusy);
    submit.textContent = isBusy ? 'Reading…' : 'Read it';
  };
  onPress('open', () => {
    form.reset();
    fault.textContent = '';
    find('h2', 'open-title').textContent = `Open a ${jobs[store.sheet.job].noun}`;
    dialog.showModal();
  });
  // Whichever of the two was given last is the one that is meant.
  file.addEventListener('change', () => (text.value = ''));
  text.addEventListener('input', () => (file.value = ''));
  form.addEventListener('input', () => (fault.textContent = ''));
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    if (submit.ariaDisabled === 'true') return;
    setBusy(true);
    open(store, file.files?.length ? [...file.files] : text.value, how())
      .catch((error: unknown) => {
        showMessage(fault, failure('Nothing was opened', error));
        const actions = Object.entries(error instanceof Misplaced ? error.actions : {});
        fault.append(...actions.map(([label, action]) => button(label, action)));
      })
      .finally(() => {
        setBusy(false);
      });
  });
}
