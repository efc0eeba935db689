// The user's drawings: the name of the one on show, starting afresh, and the list of them all.

import { exampleOf, jobs } from '../jobs';
import { capitalized } from '../jobs/words';
import { cleared } from '../state/edits';
import { whenChanged } from '../state/memo';
import { copyOf, nameOf, type Sheet } from '../state/sheet';
import type { Store } from '../state/store';
import { button, el, find, onPress } from './dom';

export function attachDrawings(store: Store): void {
  const name = find('input', 'name');
  name.addEventListener('input', () => {
    store.edit({ name: name.value }, 'its name');
  });
  store.subscribe(() => {
    if (name.value !== store.sheet.name) name.value = store.sheet.name;
    document.title = `${nameOf(store.sheet)} · gridwright`;
  });
  onPress('clear', () => {
    store.edit(cleared(store.sheet));
  });
  onPress('example', () => {
    store.open(exampleOf(store.sheet.job));
  });
  attachList(store);
}

function attachList(store: Store): void {
  const [dialog, list] = [find('dialog', 'drawings-dialog'), find('div', 'drawings-list')];

  const rowOf = (sheet: Sheet): HTMLElement => {
    const { id, job, form, changed, isDeleted = false } = sheet;
    const when = new Date(changed).toLocaleString('en', {
      dateStyle: 'medium',
      timeStyle: 'short',
    });
    const detail = `${capitalized(jobs[job].noun)}, ${form.rows ?? ''} × ${form.cols ?? ''} · ${when}`;
    const action = (label: string, onclick: () => void): HTMLElement =>
      Object.assign(button(label, onclick), { ariaLabel: `${label} ${nameOf(sheet)}` });
    const show = button(nameOf(sheet), () => {
      store.show(sheet);
      dialog.close();
    });
    show.append(el('small', {}, detail));
    show.ariaCurrent = String(id === store.sheet.id);
    show.disabled = isDeleted;
    const flip = action(isDeleted ? 'Restore' : 'Delete', () => {
      store.setDeleted(id, !isDeleted);
    });
    const copy = action('Copy', () => {
      store.show(copyOf(store.state.sheets.get(id) ?? sheet, `${nameOf(sheet)} copy`));
      dialog.close();
    });
    const erase = action('Erase', () => {
      if (confirm(`Erase “${nameOf(sheet)}” for good?`)) store.erase(id);
    });
    [flip.id, copy.id, erase.id] = [`flip-${id}`, `copy-${id}`, `erase-${id}`];
    return el('li', {}, show, isDeleted ? erase : copy, flip);
  };
  const fill = (): void => {
    const deleted = [...store.state.sheets.values()].filter(({ isDeleted }) => isDeleted);
    const focused = list.contains(document.activeElement) && document.activeElement?.id;
    list.replaceChildren(el('ul', {}, ...store.sheets.map(rowOf)));
    if (deleted.length > 0)
      list.append(el('h3', {}, 'Deleted'), el('ul', {}, ...deleted.map(rowOf)));
    // The focus follows Delete to Restore, so that the same key takes a slip back.
    if (focused !== false) (document.getElementById(focused ?? '') ?? dialog).focus();
  };
  const follow = whenChanged(fill);
  store.subscribe(() => {
    if (!dialog.open) return;
    const all = [...store.state.sheets.values()];
    follow(JSON.stringify(all.map(({ id, changed, isDeleted }) => [id, changed, isDeleted])));
  });
  onPress('drawings', () => {
    fill();
    dialog.showModal();
  });
}
