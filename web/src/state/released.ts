// Turns the rules and drawings of releases 0.1.0 and 0.1.1 into today's.

import type { Drawing, Site, Source } from '#wasm';
import { jobs } from '../jobs';
import { itemsFor, OWN_GAME } from '../jobs/farm-form';
import { catalog } from '../library/module';
import { resized, sieved } from './drawing';
import { type Form, isOn, ON, textIn, tick } from './form';
import { newId, type Sheet, UNDRAWN } from './sheet';

/** A stock that no plot uses up. */
const PLENTY = '99999';

/** The rules of 0.1.0. */
export type ReleasedSettings =
  | { job: 'farm'; items: { name: string; stock?: number | null }[]; rules?: string | null }
  | { job: 'paint'; brushes: string[]; inside: boolean }
  | ({ job: 'unmatch'; run: number; tokens: string; seed: number } & Record<
      'diagonals' | 'squares' | 'keepCounts' | 'playable',
      boolean
    >);

/** A sheet of 0.1.1, whose paper also holds what is built. */
export interface ReleasedSheet extends Omit<Sheet, 'terrain' | 'results'> {
  terrain?: { source: Source };
  survey?: Site & { facts: { beneath?: string[] } };
}

export function releasedForm(settings: ReleasedSettings): Form {
  const form: Record<string, string | undefined> = { ...jobs[settings.job].defaults };
  if (settings.job === 'unmatch') {
    const { run, tokens, seed, diagonals, squares, keepCounts, playable } = settings;
    const ticks = { diagonals, squares, keep_counts: keepCounts, playable };
    for (const [name, isTicked] of Object.entries(ticks)) form[name] = tick(isTicked);
    return { ...form, run: String(run), tokens, seed: String(seed) };
  }
  if (settings.job === 'paint') {
    for (const shape of catalog.shapes) form[`brush:${shape.split(':')[0]}`] = '';
    for (const [family, ...width] of settings.brushes.map((brush) => brush.split(':'))) {
      form[`brush:${family}`] = ON;
      if (width.length > 0) form[`width:${family}`] = width[0];
    }
    return { ...form, inside: tick(settings.inside) };
  }
  if (typeof settings.rules === 'string') return { ...form, game: OWN_GAME, rules: settings.rules };
  for (const [at, { name, stock }] of settings.items.entries()) {
    const game = catalog.items.find((item) => item.name === name)?.game;
    if (game === undefined) throw new RangeError(`no game has the item \`${name}\``);
    for (const item of catalog.items)
      if (at === 0 && item.game === game) form[`item:${item.name}`] = '';
    Object.assign(form, { game, [`item:${name}`]: ON, [`stock:${name}`]: String(stock ?? '') });
  }
  return form;
}

/** Spells out what a form of 0.1.1 meant, where the same text now means something else. */
function spelledOut({ job, form }: ReleasedSheet): Form {
  const [said, tokens] = [{ ...form }, textIn(form, 'tokens') ?? ''];
  if (/^[1-9]\d$/.test(tokens)) said.tokens = tokens.split('').join(',');
  const isGiven = ([material]: [string, number]): boolean => !!textIn(form, `have:${material}`);
  const items = job === 'farm' && form.game !== OWN_GAME ? itemsFor(form) : [];
  if (!items.some(({ recipe }) => recipe.some(isGiven))) return said;
  for (const { name, recipe } of items) {
    const wasUnlimited = isOn(form, `item:${name}`) && !textIn(form, `stock:${name}`);
    if (wasUnlimited && !recipe.every(isGiven)) said[`stock:${name}`] = PLENTY;
  }
  return said;
}

function drawingIn(rows: string[]): Drawing {
  return {
    rows: rows.length,
    cols: rows[0].length,
    cells: new TextEncoder().encode(rows.join('')),
  };
}

export function upgraded(old: ReleasedSheet): Sheet {
  const { id, name, job, paper, changed, isEdited, terrain, survey } = old;
  const form = spelledOut(old);
  // A pin of a kind that was not ticked counted as owned.
  const kinds = job === 'farm' && form.game !== OWN_GAME ? itemsFor(form) : [];
  const unticked = kinds.filter((kind) => !isOn(form, `item:${kind.name}`));
  const pins = old.pins.map((pin) =>
    unticked.some(({ symbol }) => symbol === pin.symbol) ? { ...pin, isCarried: true } : pin,
  );
  const sheet = { id, name, job, form, paper, pins, changed, isEdited, results: [] };
  if (terrain) return { ...sheet, terrain: { id: newId(), source: terrain.source } };
  if (!survey) return sheet;
  const { beneath, ...facts } = survey.facts;
  const land = { site: { cols: survey.cols, facts }, ground: beneath && drawingIn(beneath) };
  if (!land.ground || job !== 'farm') return { ...sheet, land };
  const known = resized(land.ground, paper, UNDRAWN).cells;
  const items = new Set(itemsFor(form).map(({ symbol }) => symbol));
  const built = sieved(paper, (symbol, at) => items.has(symbol) && known[at] !== UNDRAWN);
  return { ...sheet, land, built, paper: sieved(paper, (_, at) => built.cells[at] === UNDRAWN) };
}
