// A board's form: what counts as a match, which kinds there are, and what may be done about it.

import { type Drawing, listedTokens, type Reading, type Settings } from '#wasm';
import { faultOr, Mistake } from '../library/fault';
import { catalog } from '../library/module';
import { symbolsIn } from '../state/drawing';
import { type Form, isOn, neededNumber, textIn } from '../state/form';
import { el } from '../ui/dom';
import { field, numberInput, section, stack, textInput, toggle } from '../ui/fields';
import { code, type Panel } from './job';

/** So many kinds are dealt where the user names none, and the board shows too few to tell. */
export const USUAL_KINDS = 5;
const TOO_FEW_KINDS = 2;
const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';

export function isToken(symbol: string): boolean {
  return /^[a-z0-9]$/i.test(symbol);
}

export function tokensOn(drawing: Drawing, form: Form): string {
  const symbols = symbolsIn(drawing).map((symbol) =>
    String.fromCharCode(symbol & ~catalog.lockedBit),
  );
  return [...new Set(symbols)]
    .filter((symbol) => isToken(symbol) && !form.blockers?.includes(symbol))
    .join('');
}

/** These kinds, and more like them until there are `count`. */
export function toppedUp(kinds: string, count: number): string {
  const families = ['ABCDEFGHI', 'RGBYPOWKC', '123456789', 'abcdefghi', 'rgbypowkc'];
  const family =
    families.find((all) => kinds.split('').every((kind) => all.includes(kind))) ?? families[0];
  return [...new Set(kinds + family + LETTERS)].slice(0, count).join('');
}

/** A number of up to two digits counts the kinds, and any other text lists them. */
function typedKinds(typed: string, own: string): string {
  if (!/^[1-9]\d?$/.test(typed)) return typed;
  const count = Number(typed);
  if (count >= 2 && count <= LETTERS.length) return toppedUp(own, count);
  const fault = `‹tokens› takes a number of kinds from 2 to ${LETTERS.length}, or a list of them`;
  throw new Mistake({ message: `${fault}, such as \`RGBY\` or \`1,2\``, setting: 'tokens' });
}

/** Whether a board that is being drawn shows too few kinds to tell which there are. */
function isOpen(own: string, drawing: Drawing): boolean {
  return own.length <= TOO_FEW_KINDS && !/^[XO01]+$/.test(own) && drawing.cells.includes(code('?'));
}

/** The kinds that the form asks for, unless they are simply the board's. */
function kindsIn(form: Form, drawing: Drawing): string | undefined {
  const [typed, own] = [textIn(form, 'tokens'), tokensOn(drawing, form)];
  if (typed !== undefined) return typedKinds(typed, own);
  return isOpen(own, drawing) && !textIn(form, 'weights') ? toppedUp(own, USUAL_KINDS) : undefined;
}

/** The same, one symbol each, as the library reads the list. There are none if that is at fault. */
export function kindsInPlay(form: Form, drawing: Drawing): string | undefined {
  const kinds = faultOr(() => {
    const list = kindsIn(form, drawing);
    return list && listedTokens(list);
  });
  return typeof kinds === 'object' ? '' : kinds;
}

/** A file is a whole board, so its own kinds are all that there are. */
export function suited({ drawing }: Reading): Form {
  const own = tokensOn(drawing, {});
  // A lone digit would count the kinds.
  const tokens = own.split('').join(',') + (/^\d$/.test(own) ? ',' : '');
  return isOpen(own, drawing) ? { tokens } : {};
}

export function settings(form: Form, drawing: Drawing): Settings {
  const ticks = ['diagonals', 'squares', 'keep_counts', 'playable'].map(
    (name) => [name, isOn(form, name)] as const,
  );
  const texts = ['moves', 'weights', 'blockers'].map((name) => [name, textIn(form, name)] as const);
  const run = neededNumber(form, 'run', 2);
  return {
    job: 'unmatch',
    run,
    tokens: kindsIn(form, drawing),
    ...Object.fromEntries<unknown>([...ticks, ...texts]),
  };
}

export function unmatchPanel(): Panel {
  const kinds = el('p', { className: 'hint' });
  return {
    element: stack(
      field('Kinds of token', textInput('tokens', 'RGBY, or 5')),
      kinds,
      field('Length of a match', numberInput('run', { min: '2' })),
      toggle('diagonals', 'Diagonal lines match too'),
      toggle('squares', '2 × 2 squares match too'),
      toggle('keep_counts', 'Only rearrange the same tokens'),
      toggle('playable', 'Leave a move that matches'),
      field('Seed for cells to fill', numberInput('seed')),
      section(
        'Moves, shares and blockers',
        field('Legal moves', textInput('moves', '3, or 3:5')),
        field('Shares of the kinds', textInput('weights', 'A:3,B:1')),
        field('More blockers', textInput('blockers', 'letters')),
      ),
    ),
    show(form, drawing): void {
      const inPlay = (kindsInPlay(form, drawing) ?? tokensOn(drawing, form)).split('');
      kinds.hidden = inPlay.length === 0;
      kinds.textContent = `Cells are filled with: ${inPlay.join(' ')}`;
    },
  };
}
