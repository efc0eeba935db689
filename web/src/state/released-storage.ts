// Reads what releases 0.1.0 and 0.1.1 put into the browser's storage, which is left as it is.

import { type Drawing, type Outcome, score, type Source, type Verdict } from '#wasm';
import { createStore, entries } from 'idb-keyval';
import { jobs } from '../jobs';
import { MINECRAFT } from '../jobs/farm-form';
import { capitalized } from '../jobs/words';
import { isSameDrawing, isSameSize, sieved } from './drawing';
import { leftBehind } from './farewell';
import { isOn } from './form';
import { merged } from './outcomes';
import { releasedForm, type ReleasedSettings, type ReleasedSheet, upgraded } from './released';
import { newSheet, type Sheet } from './sheet';
import type { State } from './store';
import { landOf, taskOf } from './task';

type Records = Partial<Record<string, unknown>>;

interface OldTask<Settings> {
  settings: Settings;
  drawing: Drawing;
}

interface OldResult<Settings> {
  /** In the localStorage of 0.1.0, a result without a task is for the sheet's own. */
  task?: OldTask<Settings>;
  outcome?: { verdict: Verdict; layout?: string; view?: { goals?: Verdict['goals'] } };
  final: boolean;
}

/** A tab of 0.1.0. */
interface Tab {
  task: OldTask<ReleasedSettings>;
  result?: OldResult<ReleasedSettings>;
  offered?: string;
  terrain?: Source & { settings?: ReleasedSettings };
}

async function recordsOf(name: string): Promise<Records> {
  const stored = Object.fromEntries(await entries<string, unknown>(createStore(name, 'state')));
  return { ...stored, ...(leftBehind(`${name}-unsaved`) as Records | null) };
}

/** Whether the library's rules for it are still those of the releases, so that their bounds hold. */
function isAsReleased({ job, form, terrain }: Sheet): boolean {
  if (job !== 'farm') return job !== 'arrange';
  return form.game === MINECRAFT && !terrain && !isOn(form, 'replan');
}

/** The sheet with its old layout, scored anew. `proof` is a result for the very same task. */
function answered(sheet: Sheet, layout: string | undefined, proof?: OldResult<unknown>): Sheet {
  const task = taskOf(sheet);
  if (!task || layout === undefined) return sheet;
  let scored: Outcome;
  try {
    scored = score(task, layout);
  } catch {
    // It is for an earlier drawing, or breaks a rule that the game has and the release lacked.
    return sheet;
  }
  const { verdict, view } = proof?.outcome ?? {};
  let [outcome, final]: [Outcome, boolean] = [scored, scored.verdict.stop === 'proved'];
  if (verdict && verdict.objective === scored.verdict.objective && isAsReleased(sheet)) {
    const goals = scored.verdict.goals.map((goal) => ({
      ...goal,
      bound: view?.goals?.find(({ name }) => name === goal.name)?.bound,
    }));
    outcome = merged(scored, { ...scored, verdict: { ...scored.verdict, ...verdict, goals } });
    final =
      outcome.verdict.stop === 'proved' || (proof?.final === true && verdict.stop !== 'proved');
  }
  return { ...sheet, results: [{ task, outcome, final, isFirm: true }] };
}

function sheetOfTab({ task, result, offered, terrain }: Tab): Sheet {
  const { settings, drawing } = task;
  const [name, form] = [capitalized(`my ${jobs[settings.job].noun}`), releasedForm(settings)];
  const old = newSheet(settings.job, name, form, drawing, { isEdited: true });
  const { settings: readUnder = settings, ...source } = terrain ?? {};
  const id = `released-${settings.job}`;
  const sheet = upgraded({ ...old, id, terrain: terrain && { source: source as Source } });
  // Only what differs from the terrain was drawn.
  const ground = landOf(sheet)?.ground;
  const [then, now] = [releasedForm(readUnder), form].map((it) => jobs[sheet.job].reader(it));
  if (ground && isSameSize(ground, drawing) && JSON.stringify(then) === JSON.stringify(now))
    sheet.paper = sieved(drawing, (cell, at) => cell !== ground.cells[at]);
  const known = (result?.task ?? task) === task ? result : undefined;
  return answered(sheet, known?.outcome?.layout ?? offered, known);
}

function sheetIn(records: Records, old: ReleasedSheet): Sheet {
  const terrain = (records[`terrain/${old.id}`] ?? undefined) as ReleasedSheet['terrain'];
  const result = (records[`result/${old.id}`] ?? undefined) as OldResult<unknown> | undefined;
  const sheet = upgraded({ ...old, terrain });
  const task = taskOf(sheet);
  const isSame =
    isSameDrawing(task?.drawing, result?.task?.drawing) &&
    JSON.stringify(task?.settings) === JSON.stringify(result?.task?.settings);
  const layout = result?.outcome?.layout ?? old.offered?.layout;
  return answered(sheet, layout, isSame ? result : undefined);
}

function stateOf(sheets: Sheet[], recent: unknown, timeLimit: unknown): State {
  const byId = new Map(sheets.map((sheet) => [sheet.id, sheet]));
  return { sheets: byId, recent: recent as string[], timeLimit: timeLimit as number };
}

/** The state of 0.1.1, which took over that of 0.1.0 if it was ever opened. */
export async function releasedState(defaults: State): Promise<State> {
  const records = await recordsOf('gridwright-2');
  if (records.recent) {
    const olds = Object.entries(records).filter(([key, old]) => key.startsWith('sheet/') && old);
    const sheets = olds.map(([, old]) => sheetIn(records, old as ReleasedSheet));
    return stateOf(sheets, records.recent, records.timeLimit ?? defaults.timeLimit);
  }
  const { job = 'farm', timeLimit = defaults.timeLimit, ...tabs } = await recordsOf('gridwright-1');
  const sheets = Object.values(tabs as Record<string, Tab>).map(sheetOfTab);
  return stateOf(sheets, [`released-${job as string}`], timeLimit);
}
