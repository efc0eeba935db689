// The paint tab: ink or colors, and the strokes that cover them; a repair; or the feature size.

import type { Outcome, View } from '#wasm';
import example from '../../../examples/heart.txt?raw';
import type { Look } from '../editor/look';
import { unlessFaulty } from '../library/fault';
import { catalog } from '../library/module';
import { type Cell, cellsWhere, isSameCell } from '../state/drawing';
import type { Form } from '../state/form';
import { colorsOn, isColor, paletteIn, stepsOf, tonesOf, USUAL } from './colors';
import {
  around,
  code,
  type Entry,
  type Job,
  kindsOrNone,
  kindTone,
  type Scheme,
  type Shown,
  symbolTool,
  type Words,
} from './job';
import { brushesIn, DEFAULTS, paintPanel, settings } from './paint-form';
import { capitalized, claim, counted, figure, position } from './words';

const { paper, ink, neutral, fault } = catalog.palette;
const [INK, UNREACHABLE, THIN_BLANK] = ['*', String.fromCharCode(catalog.unreachableSymbol), '0'];

const CELLS: Partial<Record<string, { label: string; look: Look }>> = {
  '.': { label: 'blank', look: { ground: paper } },
  [INK]: { label: 'ink', look: { ground: ink } },
  '?': { label: 'either', look: { ground: neutral, letter: '?' } },
  [UNREACHABLE]: {
    label: 'ink that no stroke reaches',
    look: { ground: fault, letter: UNREACHABLE },
  },
};
const THINNEST: typeof CELLS = {
  [UNREACHABLE]: { label: 'thinnest ink', look: { ground: fault, letter: UNREACHABLE } },
  [THIN_BLANK]: { label: 'thinnest blank', look: { ground: kindTone(0), letter: THIN_BLANK } },
};

/** Plain ink turns into the first of the usual colors. */
const asColors = (symbol: number): number => (symbol === code(INK) ? code(USUAL) : symbol);
const asInk = (symbol: number): number => (isColor(symbol) ? code(INK) : symbol);

function strokesIn({ strokes }: View, brush: number, most = Infinity): Cell[] {
  const centers = [];
  for (let at = 0; at < strokes.length && centers.length < most; at += 3) {
    if (strokes[at + 2] === brush) centers.push({ row: strokes[at], col: strokes[at + 1] });
  }
  return centers;
}

function scheme(form: Form, drawn: string): Scheme {
  const brushes = kindsOrNone({ job: 'paint', brush: unlessFaulty(() => brushesIn(form)) ?? [] });
  const colors = form.question === 'colors' ? tonesOf(form, drawn) : undefined;
  const cellOf = (symbol: string): { label: string; look: Look } =>
    (form.question === 'measure' ? THINNEST[symbol] : undefined) ??
    CELLS[symbol] ?? {
      label: `color ${symbol}`,
      look: { ground: colors?.get(symbol) ?? ink, letter: symbol },
    };
  const look = ({ symbol, marked }: Shown): Look =>
    marked
      ? { ...cellOf(symbol).look, piece: fault, letter: symbol === INK ? '+' : '−' }
      : cellOf(symbol).look;
  const tool = (symbol: string): Scheme['tools'][number] =>
    symbolTool(capitalized(cellOf(symbol).label), symbol, look);
  return {
    tools: (colors ? ['.', ...colors.keys(), '?'] : ['.', INK, '?']).map(tool),
    brushes,
    colors,
    look,
    describe: ({ symbol, marked }) => (marked ? 'flipped to ' : '') + cellOf(symbol).label,
    reachAt: (_, cell, view) =>
      around(
        cell,
        brushes.find(
          (_, brush) => view && strokesIn(view, brush).some((at) => isSameCell(at, cell)),
        )?.reach,
      ),
  };
}

/** The cells of the answer that show a symbol. */
function entryOf({ drawing }: View, scheme: Scheme, symbol: string, marked = false): Entry {
  const shown = code(symbol) | (marked ? catalog.markedBit : 0);
  return {
    look: scheme.look({ symbol, marked }),
    text: capitalized(scheme.describe({ symbol, marked })),
    cells: drawing && ((most): Cell[] => cellsWhere(drawing, (cell) => cell === shown, most)),
  };
}

/** A line for each brush of each step, in the order to paint them. */
function stepEntries(view: View, scheme: Scheme): Entry[] {
  return stepsOf(view).flatMap(({ color, centers }, step) =>
    [...centers].map(([brush, cells]) => ({
      look: scheme.look({ symbol: color }),
      text: `Step ${step + 1}: ${figure(cells.length)} × ${view.tallies[brush].name} in color ${color}`,
      cells: (most) => cells.slice(0, most),
    })),
  );
}

function strokeWords({ verdict, view }: Outcome, scheme: Scheme): Words {
  if (verdict.objective === undefined) {
    const cells = `${verdict.stop === 'proved' ? '' : 'at least '}${counted(view.rest, 'cell')}`;
    const where = view.faults
      .slice(0, 1)
      .map((cell) => `, ${view.rest > 1 ? 'the first ' : ''}at ${position(cell)}`);
    const list = [{ ...entryOf(view, scheme, UNREACHABLE), isOpen: true }];
    return {
      finding: 'It cannot be painted.',
      claim: `No stroke reaches ${cells}${where.join('')}.`,
      list,
    };
  }
  return {
    finding: `${counted(verdict.objective, 'stroke')}.`,
    claim: claim(verdict, 'It cannot be painted with fewer.'),
    list:
      view.colors.length > 0
        ? stepEntries(view, scheme)
        : view.tallies.flatMap(({ name, count }, brush) =>
            count === 0
              ? []
              : {
                  look: { ground: ink, piece: scheme.brushes?.at(brush)?.tone },
                  text: `${figure(count)} × ${name}`,
                  cells: (most): Cell[] => strokesIn(view, brush, most),
                },
          ),
  };
}

export const paint: Job = {
  noun: 'picture',
  question: 'Can these brushes paint this picture, and with how few strokes?',
  blank: code('.'),
  defaults: DEFAULTS,
  example: { name: 'Heart', text: example },
  settings,
  reader: ({ question }) => ({ job: 'paint', colors: question === 'colors' }),
  fallback: { question: 'colors' },
  suited: paletteIn,
  recast: ({ question }) => (question === 'colors' ? asColors : asInk),
  schemeKey: colorsOn,
  scheme,
  panel: paintPanel,

  words(outcome, scheme, { repair }) {
    const { verdict, view } = outcome;
    if (view.sizes) {
      const list = [UNREACHABLE, THIN_BLANK].map((symbol) => entryOf(view, scheme, symbol));
      const finding = `Ink ${view.sizes[0]}, blank ${view.sizes[1]}.`;
      return { finding, claim: 'No feature is narrower than so many cells.', list };
    }
    if (!repair || verdict.objective === undefined) return strokeWords(outcome, scheme);
    const hasFlips = verdict.objective > 0;
    return {
      finding: `${counted(verdict.objective, 'flip')}.`,
      claim: claim(verdict, hasFlips ? 'No repair needs fewer.' : 'It can be painted as it is.'),
      list: hasFlips ? [INK, '.'].map((symbol) => entryOf(view, scheme, symbol, true)) : [],
      keep: hasFlips ? { label: 'Keep this repair', test: () => true } : undefined,
    };
  },
};
