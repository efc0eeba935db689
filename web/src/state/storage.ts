// Keeps a window's state and the database in step. Each window writes what it changed itself and
// tells the others, which take that over. Where two have changed one drawing, both versions stay.

import {
  type Change,
  commit,
  erase,
  fetched,
  NAME,
  prefer,
  type Preferences,
  preferences,
  storedIds,
  type Version,
} from './database';
import { leave, leftBehind } from './farewell';
import { pooled } from './outcomes';
import { releasedState } from './released-storage';
import { copyOf, isSameWork, newId, type Sheet } from './sheet';
import type { State, Store } from './store';

/** Each window that closes with work unsaved leaves that under a key of its own. */
const UNSAVED = `${NAME}-unsaved/`;

export interface Loaded {
  state: State;
  versions: Map<string, Version>;
}

async function saveLeftovers(): Promise<void> {
  for (const key of Object.keys(localStorage).filter((each) => each.startsWith(UNSAVED))) {
    const { changes = [], chosen = {} } = (leftBehind(key) ?? {}) as Partial<Leftovers>;
    for (const change of changes) {
      const copy = { ...copyOf(change.sheet, `${change.sheet.name} copy`), id: change.revision };
      if (!(await commit(change))) await commit({ ...change, sheet: copy });
    }
    await prefer(chosen);
    localStorage.removeItem(key);
  }
}

interface Leftovers {
  changes: Change[];
  chosen: Partial<Preferences>;
}

/** The stored state, with `defaults` for whatever is missing. */
export async function load(defaults: State): Promise<Loaded> {
  try {
    if (!(await preferences())) {
      const { sheets, ...chosen } = await releasedState(defaults);
      // Two windows that convert at once write the same revision, and never over a later one.
      for (const sheet of sheets.values()) await commit({ sheet, revision: 'released', bases: [] });
      await prefer(chosen);
    }
    await saveLeftovers();
    const all = await Promise.all((await storedIds()).map((id) => fetched(id)));
    const versions = new Map(all.flatMap((each) => (each ? [[each.sheet.id, each]] : [])));
    const sheets = new Map([...versions].map(([id, { sheet }]) => [id, sheet]));
    return { state: { ...defaults, ...(await preferences()), sheets }, versions };
  } catch {
    // Storage is switched off. The first attempt to save says so.
    return { state: defaults, versions: new Map() };
  }
}

export interface Listeners {
  onSave: (isSaved: boolean) => void;
  /** This window's version of a drawing has become this copy. */
  onBranch: (copy: Sheet) => void;
  /** Another window has deleted the drawing that was on show in this one. */
  onDelete: (sheet: Sheet) => void;
}

function isEdited(sheet: Sheet, saved: Sheet | undefined): boolean {
  return !saved || !isSameWork(sheet, saved) || sheet.isDeleted !== saved.isDeleted;
}

/** Saves every change at once, but for the middle of a stroke. */
export class Keeper {
  readonly #store: Store;
  readonly #listeners: Listeners;
  readonly #windows = new BroadcastChannel(NAME);
  /** Each sheet as this window last wrote or read it. */
  readonly #saved: Map<string, Version>;
  #preferred: Preferences;
  /** One read or write at a time. */
  #queue = Promise.resolve();
  #isDue = false;
  #underWay: Change | undefined;

  constructor(store: Store, { state, versions }: Loaded, listeners: Listeners) {
    [this.#store, this.#saved, this.#preferred] = [store, versions, state];
    this.#listeners = listeners;
    store.subscribe(() => {
      if (store.isDrawing || this.#isDue) return;
      this.#isDue = true;
      this.#enqueue(() => this.#save());
    });
    this.#windows.onmessage = ({ data: id }: MessageEvent<string>): void => {
      this.#enqueue(() => this.#take(id));
    };
    // A window that the browser had put to sleep has missed those messages.
    document.addEventListener('visibilitychange', () => {
      if (!document.hidden) this.#enqueue(() => this.#takeAll());
    });
    const key = UNSAVED + newId();
    addEventListener('pagehide', () => {
      this.#leave(key);
    });
    // Back from the browser's cache, the page lives on, and saves that work itself.
    addEventListener('pageshow', ({ persisted }) => {
      if (persisted) localStorage.removeItem(key);
    });
  }

  #enqueue(work: () => Promise<void>): void {
    this.#queue = this.#queue.then(work).catch(() => {
      this.#listeners.onSave(false);
    });
  }

  #changeOf(sheet: Sheet | undefined): Change | undefined {
    if (!sheet) return undefined;
    const saved = this.#saved.get(sheet.id);
    const bases = saved ? [saved.revision] : [];
    if (isEdited(sheet, saved?.sheet)) return { sheet, revision: newId(), bases };
    return sheet.results === saved?.sheet.results
      ? undefined
      : { sheet, revision: bases[0], bases };
  }

  #chosen(): Partial<Preferences> {
    const [{ recent, timeLimit }, old] = [this.#store.state, this.#preferred];
    return {
      ...(recent !== old.recent && { recent }),
      ...(timeLimit !== old.timeLimit && { timeLimit }),
    };
  }

  async #save(): Promise<void> {
    this.#isDue = false;
    for (const id of new Set([...this.#store.state.sheets.keys(), ...this.#saved.keys()])) {
      // The end of the stroke saves again.
      if (this.#store.isDrawing) return;
      await this.#saveSheet(id);
    }
    const [{ state }, chosen] = [this.#store, this.#chosen()];
    if (Object.keys(chosen).length > 0) await prefer(chosen);
    this.#preferred = state;
    this.#listeners.onSave(true);
  }

  async #saveSheet(id: string): Promise<void> {
    const [sheet, saved] = [this.#store.state.sheets.get(id), this.#saved.get(id)];
    const change = (this.#underWay = this.#changeOf(sheet));
    if (!sheet && saved) {
      await erase(id, saved.revision);
      this.#saved.delete(id);
    } else if (!change) return;
    else if (await commit(change)) this.#saved.set(id, change);
    else await this.#settle(change.sheet, saved);
    this.#underWay = undefined;
    this.#windows.postMessage(id);
    // The database may have had a better answer.
    await this.#take(id);
  }

  /** Another window has changed the drawing since this one last read it. */
  async #settle(sheet: Sheet, saved: Version | undefined): Promise<void> {
    const { id, isDeleted = false } = sheet;
    const hasWork = !saved || !isSameWork(sheet, saved.sheet);
    const copy = hasWork && this.#store.branch(id);
    this.#saved.set(id, { sheet: this.#store.state.sheets.get(id) ?? sheet, revision: '' });
    await this.#take(id);
    if (copy) this.#listeners.onBranch(copy);
    else this.#store.setDeleted(id, isDeleted);
  }

  /** Takes over the stored answers, and the stored drawing unless there is unsaved work on it. */
  async #take(id: string): Promise<void> {
    const store = this.#store;
    const stored = await fetched(id, store.state.sheets.get(id)?.terrain);
    const [own, saved] = [store.state.sheets.get(id), this.#saved.get(id)];
    const isBusy = own && (isEdited(own, saved?.sheet) || (store.isDrawing && own === store.sheet));
    if (!stored) {
      if (!own?.isDeleted || isBusy) return;
      this.#saved.delete(id);
      store.erase(id);
    } else if (own && saved) {
      const isNewer = stored.revision !== saved.revision && !isBusy;
      const { sheet, revision } = isNewer ? stored : saved;
      const results = pooled(own.results, stored.sheet.results);
      const written = own.results === saved.sheet.results ? results : saved.sheet.results;
      this.#saved.set(id, { sheet: { ...sheet, results: written }, revision });
      const isLost = isNewer && sheet.isDeleted && id === store.sheet.id;
      if (isNewer || results !== own.results)
        store.receive({ ...(isNewer ? sheet : own), results });
      if (isLost) this.#listeners.onDelete(own);
    } else if (!own && !saved) {
      this.#saved.set(id, stored);
      store.receive(stored.sheet);
    }
  }

  async #takeAll(): Promise<void> {
    for (const id of await storedIds()) await this.#take(id);
  }

  #leave(key: string): void {
    const [busy, chosen] = [this.#underWay, this.#chosen()];
    const changes = [...this.#store.state.sheets.values()].flatMap((sheet) => {
      const change = this.#changeOf(sheet);
      if (!change || busy?.sheet.id !== sheet.id) return change ?? [];
      // The write that is under way may or may not get through.
      if (!isEdited(sheet, busy.sheet)) return { ...busy, sheet };
      return { ...change, revision: newId(), bases: [...change.bases, busy.revision] };
    });
    if (changes.length === 0 && Object.keys(chosen).length === 0) return;
    // The drawings go first, in case there is no room for the answers too.
    const bare = changes.map((change) => ({ ...change, sheet: { ...change.sheet, results: [] } }));
    leave(key, { changes: bare, chosen } satisfies Leftovers);
    leave(key, { changes, chosen } satisfies Leftovers);
  }
}
