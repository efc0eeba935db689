// The unmatch tab: tokens, and the changes that leave no match.

import { tokenTones } from '#wasm';
import type { Look } from '../editor/look';
import { catalog } from '../library/module';
import { cellsWhere } from '../state/drawing';
import { type Form, numberIn, textIn } from '../state/form';
import { code, type Entry, type Job, type Scheme, type Shown, symbolTool, type Tool } from './job';
import {
  isToken,
  kindsInPlay,
  settings,
  suited,
  tokensOn,
  toppedUp,
  unmatchPanel,
  USUAL_KINDS,
} from './unmatch-form';
import { capitalized, claim, counted, impossible, position } from './words';

const EXAMPLE = `
.ABBBCD.
AACDEEEB
ADC#ABCB
EDCCCADB
BDAE#AEC
CCCEBAAD
DABEEECD
.BDAACD.
`;

const { lockedBit, markedBit, palette } = catalog;
const TOKEN: Look = { ground: palette.neutral, piece: palette.ink };
const OTHERS: Partial<Record<string, { label: string; look: Look }>> = {
  '?': { label: 'to fill', look: { ground: palette.neutral, letter: '?', dot: palette.ink } },
  '.': { label: 'hole', look: { ground: palette.paper } },
  '#': { label: 'blocker', look: { ground: palette.blocked, motif: 'hatch' } },
};

/** On a cell to fill, a lock takes the token that was dealt. */
function lock(drawn: number, shown: number): number {
  const symbol = drawn === code('?') ? shown : drawn;
  return isToken(String.fromCharCode(symbol)) ? symbol | lockedBit : drawn;
}

function sorted(kinds: string): string[] {
  return [...new Set(kinds)].filter(isToken).sort();
}

/** `key` has the kinds in play, a space, and more kinds to draw with. */
function scheme(form: Form, key: string): Scheme {
  const [tokens, inPlay] = [sorted(key), sorted(key.split(' ')[0])];
  const blockers = [...new Set(form.blockers)].filter(
    (symbol) => /[!-~]/.test(symbol) && symbol !== ',' && !OTHERS[symbol],
  );
  // Those in play have the colors of the saved picture.
  const tones = new Map(
    [tokens, inPlay].flatMap((kinds) =>
      tokenTones(kinds.join('')).map((tone, at) => [kinds[at], tone] as const),
    ),
  );
  const other = (symbol: string): (typeof OTHERS)[string] =>
    blockers.includes(symbol)
      ? { label: `blocker ${symbol}`, look: { ground: palette.blocked, letter: symbol } }
      : OTHERS[symbol];
  const look = ({ symbol, marked, locked }: Shown): Look =>
    other(symbol)?.look ?? {
      ground: marked ? palette.text : palette.neutral,
      piece: tones.get(symbol) ?? palette.ink,
      letter: symbol,
      badge: locked ? 'lock' : undefined,
      dot: marked ? palette.text : undefined,
    };
  const tokenTool = (symbol: string): Tool => ({
    ...symbolTool(`Token ${symbol}`, symbol, look),
    group: '',
  });
  return {
    tools: [
      ...tokens.map(tokenTool),
      ...[...Object.keys(OTHERS), ...blockers].map((symbol) =>
        symbolTool(capitalized(other(symbol)?.label ?? ''), symbol, look),
      ),
      { label: 'Lock', look: { ...TOKEN, badge: 'lock' }, ink: lock, keepsLayout: true },
      { label: 'Unlock', look: TOKEN, ink: (symbol) => symbol & ~lockedBit, keepsLayout: true },
    ],
    look,
    describe: ({ symbol, marked, locked }) =>
      other(symbol)?.label ??
      `${marked ? 'changed to' : 'token'} ${symbol}${locked ? ', locked' : ''}`,
  };
}

export const unmatch: Job = {
  noun: 'board',
  question: 'What are the fewest changes that leave a match-3 board with no match?',
  blank: code('?'),
  defaults: { run: '3', seed: '0' },
  example: { name: 'Level', text: EXAMPLE },
  settings,
  seed: (form) => numberIn(form, 'seed') ?? 0,
  reader: (form) => ({ job: 'unmatch', blockers: textIn(form, 'blockers') }),
  suited,
  schemeKey(drawing, form) {
    const own = tokensOn(drawing, form);
    return own + (kindsInPlay(form, drawing) ?? ` ${toppedUp(own, USUAL_KINDS)}`);
  },
  scheme,
  panel: unmatchPanel,

  words({ verdict, view }) {
    const [{ objective: changes }, { drawing, rest, swap }] = [verdict, view];
    if (changes === undefined || !drawing) return impossible(view);
    const list: Entry[] = [];
    if (changes > 0) {
      const cells: Entry['cells'] = (most) =>
        cellsWhere(drawing, (cell) => (cell & markedBit) !== 0, most);
      list.push({
        look: { ...TOKEN, ground: palette.text },
        text: 'Changed tokens are on dark cells',
        cells,
      });
    }
    if (rest > 0)
      list.push({ look: { ...TOKEN, letter: '?' }, text: `${counted(rest, 'cell')} filled` });
    if (swap)
      list.push({
        look: { ...TOKEN, letter: '↔' },
        text: `To match, swap ${swap.map(position).join(' with ')}`,
      });
    return {
      finding: `${counted(changes, 'change')}.`,
      claim: claim(verdict, changes > 0 ? 'No board needs fewer.' : 'The board has no match.'),
      list,
      isDealt: rest > 0,
      keep:
        changes + rest > 0
          ? { label: rest > 0 ? 'Keep this deal' : 'Keep these changes', test: () => true }
          : undefined,
    };
  },
};
