// The unmatch tab: tokens, and the changes that leave no match.

import { type Drawing, tokenTones } from '#wasm';
import type { Look } from '../editor/look';
import { catalog } from '../library/module';
import { symbolsIn } from '../state/drawing';
import { code, type Job, type Scheme, type SettingsOf, type Shown, symbolTool } from './job';
import { unmatchPanel } from './unmatch-panel';
import { capitalized, claim, counted } from './words';

type Settings = SettingsOf<'unmatch'>;

const TOKENS = 'ABCDE';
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

const { lockedBit, palette } = catalog;
const OTHERS: Partial<Record<string, { label: string; look: Look }>> = {
  '?': { label: 'to fill', look: { ground: palette.neutral, letter: '?', dot: palette.ink } },
  '.': { label: 'hole', look: { ground: palette.paper } },
  '#': { label: 'blocker', look: { ground: palette.blocked, motif: 'hatch' } },
};

function isToken(symbol: string): boolean {
  return /^[a-z0-9]$/i.test(symbol);
}

function tokensOn(drawing: Drawing): string {
  const symbols = symbolsIn(drawing).map((symbol) => String.fromCharCode(symbol & ~lockedBit));
  return symbols.filter(isToken).join('');
}

function scheme(settings: Settings, drawing: Drawing): Scheme {
  const tokens = [...new Set(settings.tokens + tokensOn(drawing))].filter(isToken).sort();
  const tones = tokenTones(tokens.join(''));
  const look = ({ symbol, marked, locked }: Shown): Look =>
    OTHERS[symbol]?.look ?? {
      ground: marked ? palette.text : palette.neutral,
      piece: tones[tokens.indexOf(symbol)] ?? palette.ink,
      letter: symbol,
      badge: locked ? 'lock' : undefined,
      dot: marked ? palette.text : undefined,
    };
  const lock = (symbol: number): number =>
    isToken(String.fromCharCode(symbol)) ? symbol | lockedBit : symbol;
  const token: Look = { ground: palette.neutral, piece: palette.ink };
  return {
    tools: [
      ...tokens.map((symbol) => ({
        ...symbolTool(`Token ${symbol}`, symbol, look),
        isObvious: true,
      })),
      ...Object.keys(OTHERS).map((symbol) =>
        symbolTool(capitalized(OTHERS[symbol]?.label ?? ''), symbol, look),
      ),
      { label: 'Lock', look: { ...token, badge: 'lock' }, ink: lock },
      { label: 'Unlock', look: token, ink: (symbol) => symbol & ~lockedBit },
    ],
    brushes: [],
    look,
    describe: ({ symbol, marked, locked }) =>
      OTHERS[symbol]?.label ??
      `${marked ? 'changed to' : 'token'} ${symbol}${locked ? ', locked' : ''}`,
    reachAt: () => [],
  };
}

export const unmatch: Job<Settings> = {
  noun: 'board',
  question: 'What are the fewest changes that leave a match-3 board with no match?',
  blank: code('?'),
  example: {
    text: EXAMPLE,
    settings: {
      job: 'unmatch',
      run: 3,
      diagonals: false,
      squares: false,
      tokens: TOKENS,
      keepCounts: false,
      playable: false,
      seed: 0,
    },
  },
  schemeKey: tokensOn,
  scheme,
  panel: unmatchPanel,

  words({ verdict, view }) {
    if (verdict.objective === undefined) {
      return { finding: 'Impossible.', claim: 'No board keeps these rules.', list: [] };
    }
    const token: Look = { ground: palette.neutral, piece: palette.ink };
    const swap = view.swap?.map(([row, col]) => `row ${row + 1}, column ${col + 1}`).join(' with ');
    const list = [
      verdict.objective > 0 && {
        look: { ...token, ground: palette.text },
        text: 'Changed tokens are on dark cells',
      },
      view.rest > 0 && {
        look: { ...token, letter: '?' },
        text: `${counted(view.rest, 'cell')} filled`,
      },
      swap !== undefined && { look: { ...token, letter: '↔' }, text: `To match, swap ${swap}` },
    ];
    const proved = verdict.objective > 0 ? 'No board needs fewer.' : 'The board has no match.';
    return {
      finding: `${counted(verdict.objective, 'change')}.`,
      claim: claim(verdict, proved),
      list: list.filter((entry) => entry !== false),
    };
  },

  /** A board with tokens of its own uses those alone, as with the command. Any other needs some. */
  settingsFor: (drawing, settings) => ({
    ...settings,
    tokens: tokensOn(drawing) ? '' : settings.tokens || TOKENS,
  }),
};
