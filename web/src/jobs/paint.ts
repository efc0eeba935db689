// The paint tab: ink, and the strokes that cover it.

import type { Kind } from '#wasm';
import example from '../../../examples/heart.txt?raw';
import type { Look } from '../editor/look';
import { catalog } from '../library/module';
import {
  code,
  type Job,
  kindsOrNone,
  kindTone,
  type Scheme,
  type SettingsOf,
  type Shown,
  symbolTool,
} from './job';
import { paintPanel } from './paint-panel';
import { capitalized, claim, counted, figure } from './words';

type Settings = SettingsOf<'paint'>;

const { paper, ink, neutral, fault } = catalog.palette;
const UNREACHABLE = String.fromCharCode(catalog.unreachableSymbol);
const CELLS: Record<string, { label: string; look: Look }> = {
  '.': { label: 'blank', look: { ground: paper } },
  '*': { label: 'ink', look: { ground: ink } },
  '?': { label: 'either', look: { ground: neutral, letter: '?' } },
  [UNREACHABLE]: {
    label: 'ink that no stroke reaches',
    look: { ground: fault, letter: UNREACHABLE },
  },
};

function scheme(settings: Settings): Scheme {
  const brushes = kindsOrNone(settings);
  const cellOf = (symbol: string): (typeof CELLS)[string] => CELLS[symbol] ?? CELLS['*'];
  const look = ({ symbol }: Shown): Look => cellOf(symbol).look;
  return {
    tools: ['.', '*', '?'].map((symbol) =>
      symbolTool(capitalized(CELLS[symbol].label), symbol, look),
    ),
    brushes,
    look,
    describe: ({ symbol }) => cellOf(symbol).label,
    reachAt(_, { row, col }, view): Kind['reach'] {
      const strokes = view?.strokes ?? [];
      for (let at = 0; at < strokes.length; at += 3) {
        if (strokes[at] === row && strokes[at + 1] === col)
          return brushes.at(strokes[at + 2])?.reach ?? [];
      }
      return [];
    },
  };
}

export const paint: Job<Settings> = {
  noun: 'picture',
  question: 'Can these brushes paint this picture, and with how few strokes?',
  blank: code('.'),
  example: { text: example, settings: { job: 'paint', brushes: ['plus', 'cross'], inside: false } },
  scheme,
  panel: paintPanel,

  words({ verdict, view }) {
    if (verdict.objective === undefined) {
      const cells = `${verdict.stop === 'proved' ? '' : 'at least '}${counted(view.rest, 'cell')}`;
      const list = [{ look: CELLS[UNREACHABLE].look, text: capitalized(CELLS[UNREACHABLE].label) }];
      return { finding: 'It cannot be painted.', claim: `No stroke reaches ${cells}.`, list };
    }
    return {
      finding: `${counted(verdict.objective, 'stroke')}.`,
      claim: claim(verdict, 'It cannot be painted with fewer.'),
      list: view.tallies.map(({ name, count }, brush) => ({
        look: { ground: ink, piece: kindTone(brush) },
        text: `${figure(count)} × ${name}`,
      })),
    };
  },
};
