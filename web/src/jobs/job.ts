// What a job tells the page: its tools, how its cells look, its settings, and its words.

import { kinds } from '#wasm';
import type { Drawing, Kind, Outcome, Settings, Task, Tone, View } from '#wasm';
import type { Look } from '../editor/look';
import { catalog } from '../library/module';
import type { Cell, Ink } from '../state/drawing';
import type { JobName } from '../state/sheet';

export type SettingsOf<Name extends JobName> = Extract<Settings, { job: Name }>;

/** A cell as the editor shows it. */
export interface Shown {
  symbol: string;
  /** It holds a crop, a new item, or a changed token. */
  marked?: boolean;
  locked?: boolean;
}

export interface Tool {
  label: string;
  /** Its look says it all, so its label need not show. */
  isObvious?: boolean;
  look: Look;
  ink: Ink;
}

/** How a task is drawn and edited. */
export interface Scheme {
  /** A tab opens with the second in hand, since the first draws what is mostly there already. */
  tools: Tool[];
  brushes: Kind[];
  look: (shown: Shown) => Look;
  describe(shown: Shown): string;
  /** The reach of what stands in a cell, as offsets from it. */
  reachAt(shown: Shown, cell: Cell, view: View | undefined): Kind['reach'];
}

/** An answer in plain words. */
export interface Words {
  /** What was found, such as "196 sugar cane." */
  finding: string;
  /** What is known about it, such as "No layout grows more." */
  claim: string;
  list: { look: Look; text: string }[];
}

/** The form for a job's settings. */
export interface Panel<S> {
  element: HTMLElement;
  show(settings: S): void;
}

export interface Job<S extends Settings = Settings> {
  /** What its grid is called. */
  noun: string;
  question: string;
  /** The symbol of a cell that is new or cleared. */
  blank: number;
  example: { text: string; settings: S };
  /** Two tasks with the same key and settings have the same scheme. */
  schemeKey?(drawing: Drawing): string;
  scheme(settings: S, drawing: Drawing): Scheme;
  panel(onChange: (settings: S) => void): Panel<S>;
  words(outcome: Outcome, scheme: Scheme, task: Task & { settings: S }): Words;
  /** The settings that suit a drawing which has just been read or cleared. */
  settingsFor?(drawing: Drawing, settings: S): S;
}

export function code(symbol: string): number {
  return symbol.charCodeAt(0);
}

/** The tool that writes one symbol. */
export function symbolTool(label: string, symbol: string, look: Scheme['look']): Tool {
  return { label, look: look({ symbol }), ink: () => code(symbol) };
}

/** The items or brushes on offer. If the settings are at fault, the result will say how. */
export function kindsOrNone(settings: Settings): Kind[] {
  try {
    return kinds(settings);
  } catch {
    return [];
  }
}

export function kindTone(index: number): Tone {
  const { kinds } = catalog.palette;
  return kinds[index % kinds.length];
}
