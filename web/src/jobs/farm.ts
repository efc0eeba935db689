// The farm tab: soil, items and crops.

import type { Kind } from '#wasm';
import example from '../../../examples/riverbank.txt?raw';
import type { Look } from '../editor/look';
import { catalog } from '../library/module';
import { symbolsIn } from '../state/drawing';
import { farmPanel, gameOf, itemsOf, settingsOfGame } from './farm-panel';
import {
  code,
  type Job,
  kindsOrNone,
  type Scheme,
  type SettingsOf,
  type Shown,
  symbolTool,
} from './job';
import { capitalized, claim, counted, figure, spoken } from './words';

type Settings = SettingsOf<'farm'>;

const { soil, crop, blocked, neutral, pond } = catalog.palette;
const GROUND: Record<string, { label: string; look: Look }> = {
  '.': { label: 'soil', look: { ground: soil, motif: 'furrows' } },
  '#': { label: 'blocked', look: { ground: blocked, motif: 'hatch' } },
  _: { label: 'item only', look: { ground: neutral, motif: 'socket' } },
  '+': { label: 'crop only', look: { ground: soil, motif: 'furrows', badge: 'plus' } },
  '~': { label: 'pond', look: { ground: pond, motif: 'waves' } },
};
const CROP: Look = { ground: crop, motif: 'sprout' };

/** The items that may be drawn: all of the game's, on offer or not. */
function itemsFor(settings: Settings): Kind[] {
  return settings.rules === undefined ? itemsOf(gameOf(settings)) : kindsOrNone(settings);
}

function scheme(settings: Settings): Scheme {
  const items = itemsFor(settings);
  const itemOf = (symbol: string): Kind | undefined =>
    items.find((item) => item.symbol === code(symbol));
  const isGround = (symbol: string): boolean => symbol in GROUND || symbol === 'X';
  const groundOf = (symbol: string): (typeof GROUND)[string] => GROUND[symbol] ?? GROUND['.'];

  const look = ({ symbol, marked }: Shown): Look => {
    if (isGround(symbol)) {
      const { look } = groundOf(symbol);
      return marked ? { ...CROP, badge: look.badge } : look;
    }
    const piece = itemOf(symbol)?.tone ?? neutral;
    return marked
      ? { ground: crop, piece, letter: symbol }
      : { ground: blocked, piece, pieceShape: 'tile', letter: symbol };
  };
  const itemTool = ({ name, symbol = 0 }: Kind): Scheme['tools'][number] =>
    symbolTool(`Built ${spoken(name)}`, String.fromCharCode(symbol), look);
  return {
    tools: [
      ...Object.entries(GROUND).map(([symbol, { label }]) =>
        symbolTool(capitalized(label), symbol, look),
      ),
      ...items.map(itemTool),
    ],
    brushes: [],
    look,
    describe({ symbol, marked }): string {
      if (isGround(symbol)) return marked ? 'crop' : groundOf(symbol).label;
      return `${marked ? 'new' : 'built'} ${spoken(itemOf(symbol)?.name ?? `item ${symbol}`)}`;
    },
    reachAt: ({ symbol }) => itemOf(symbol)?.reach ?? [],
  };
}

export const farm: Job<Settings> = {
  noun: 'plot',
  question: 'Where do water, sprinklers and scarecrows go to grow the most?',
  blank: code('.'),
  example: { text: example, settings: settingsOfGame(catalog.items[0].game) },
  scheme,
  panel: farmPanel,

  words({ verdict, view }, { look }, { settings }) {
    const crops = verdict.objective ?? 0;
    const isCane =
      settings.rules === undefined && view.tallies.every(({ name }) => name === 'water');
    const items = itemsFor(settings);
    const list = view.tallies.map(({ name, count, built }) => {
      const symbol = String.fromCharCode(items.find((item) => item.name === name)?.symbol ?? 0);
      const kept = built > 0 ? ` (${figure(built)} built, ${figure(count - built)} new)` : '';
      return {
        look: look({ symbol, marked: true }),
        text: `${figure(count)} × ${spoken(name)}${kept}`,
      };
    });
    if (view.rest > 0)
      list.push({ look: GROUND['.'].look, text: `${figure(view.rest)} soil left bare` });
    return {
      finding: `${isCane ? `${figure(crops)} sugar cane` : counted(crops, 'crop')}.`,
      claim: claim(verdict, 'No layout grows more.'),
      list,
    };
  },

  /** A plot with another game's items on it is for that game. */
  settingsFor(drawing, settings) {
    const symbols = symbolsIn(drawing);
    const built = catalog.items.filter(({ symbol = 0 }) => symbols.includes(symbol));
    const suits = built.length === 0 || built.some(({ game }) => game === gameOf(settings));
    if (suits || settings.rules !== undefined) return settings;
    const items = built.filter(({ game }) => game === built[0].game);
    return { ...settings, items: items.map(({ name }) => ({ name, stock: undefined })) };
  },
};
