// Keeps the state in the browser's IndexedDB, which has room for the largest drawings.

import { createStore, entries, setMany } from 'idb-keyval';
import { leave, leftBehind, type Records } from './farewell';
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
    await setMany(Object.entries(leftBehind()), database);
    leave({});
    stored = Object.fromEntries(await entries<string, unknown>(database));
  } catch {
    // Storage is switched off. The first attempt to save says so.
  }
  const { job, timeLimit, ...sheets } = { ...fieldsOf(defaults), ...stored };
  return { job, timeLimit, sheets };
}

/** Saves every change at once, but for the middle of a stroke. Gives up after a failure. */
export function keepSaved(store: Store, onFailure: () => void): void {
  let [sent, stored]: Records[] = [fieldsOf(store.state), fieldsOf(store.state)];
  let hasFailed = false;
  const changedSince = (before: Records): [string, unknown][] =>
    Object.entries(fieldsOf(store.state)).filter(([key, value]) => value !== before[key]);
  const save = async (): Promise<void> => {
    const [changed, fields] = [changedSince(sent), fieldsOf(store.state)];
    if (changed.length === 0) return;
    sent = fields;
    await setMany(changed, database);
    stored = fields;
  };
  store.subscribe(() => {
    if (store.isDrawing || hasFailed) return;
    save().catch(() => {
      hasFailed = true;
      onFailure();
    });
  });
  addEventListener('pagehide', () => {
    leave(Object.fromEntries(changedSince(stored)));
  });
  // Back from the browser's cache, the page lives on, and what it left would grow stale.
  addEventListener('pageshow', ({ persisted }) => {
    if (persisted) leave({});
  });
}
