// Keeps the state in the browser's IndexedDB, which has room for the largest drawings.

import { createStore, entries, setMany } from 'idb-keyval';
import type { State, Store } from './store';

/** A release that stores other shapes takes another name, and converts what this one holds. */
const database = createStore('gridwright-1', 'state');

type Fields = Omit<State, 'sheets'> & State['sheets'];

/** Each sheet is a record of its own, so that a change to one does not write the others. */
function fieldsOf({ sheets, ...rest }: State): Fields {
  return { ...rest, ...sheets };
}

/** The stored state, with `defaults` for whatever is missing. */
export async function load(defaults: State): Promise<State> {
  let stored: Partial<Fields> = {};
  try {
    stored = Object.fromEntries(await entries<string, unknown>(database));
  } catch {
    // Storage is switched off. The first attempt to save says so.
  }
  const { job, timeLimit, ...sheets } = { ...fieldsOf(defaults), ...stored };
  return { job, timeLimit, sheets };
}

/** Saves every change at once, but for the middle of a stroke. Gives up after a failure. */
export function keepSaved(store: Store, onFailure: () => void): void {
  let saved: Record<string, unknown> = fieldsOf(store.state);
  let hasFailed = false;
  const save = async (): Promise<void> => {
    const fields = fieldsOf(store.state);
    const changed = Object.entries(fields).filter(([key, value]) => value !== saved[key]);
    saved = fields;
    if (changed.length > 0) await setMany(changed, database);
  };
  store.subscribe(() => {
    if (store.isDrawing || hasFailed) return;
    save().catch(() => {
      hasFailed = true;
      onFailure();
    });
  });
}
