// The arrange tab: pieces under the user's own rules.

import type { Kind } from '#wasm';
import type { Look } from '../editor/look';
import { catalog } from '../library/module';
import { symbolsIn } from '../state/drawing';
import type { Form } from '../state/form';
import { memo } from '../state/memo';
import { button, el } from '../ui/dom';
import { choice, field, rulesInput, stack } from '../ui/fields';
import { OWN_PRESET, presetText, rulesName, settings } from './arrange-form';
import {
  describeItem,
  GROUNDS,
  type Grounds,
  itemEntries,
  itemLook,
  keepItems,
  kindOf,
  toolsOf,
} from './items';
import { code, type Job, kindsOrNone, type Panel, type Scheme, type Shown } from './job';
import { capitalized, claim, figure, impossible, spoken } from './words';

const EXAMPLE = `
.......
.......
..#....
.......
.......
###@###
`;

const { neutral, paper } = catalog.palette;
const GROUND: Grounds = {
  ...GROUNDS,
  '.': { label: 'floor', look: { ground: neutral } },
  '-': { label: 'edge', look: { ground: paper, letter: '–' } },
};
const USUAL = '.#~@=';

/** The symbols that the rules name in quotes, besides those of their pieces. */
function namedIn(form: Form): string {
  const values = String(settings(form).rules).matchAll(
    /^\s*(?:each|count|connected|on)\s*=\s*["']([!-~]*?)["']/gm,
  );
  return [...values].map(([, symbols]) => symbols.replaceAll(/[_:+]/g, '')).join('');
}

const isSound = memo((rules: string) => kindsOrNone({ job: 'arrange', rules }).length > 0);

function scheme(form: Form, drawn: string): Scheme {
  const kinds: Kind[] = kindsOrNone(settings(form));
  const isItem = (symbol: string): boolean => kindOf(kinds, symbol) !== undefined;
  const look = (shown: Shown): Look =>
    isItem(shown.symbol)
      ? itemLook(kinds, shown, neutral)
      : (GROUND[shown.symbol]?.look ?? { ground: neutral, letter: shown.symbol });
  const grounds = [...new Set(USUAL + namedIn(form) + drawn)].filter((symbol) => !isItem(symbol));
  return {
    tools: toolsOf(GROUND, grounds.join(''), kinds, look),
    kinds,
    look,
    describe: (shown) =>
      isItem(shown.symbol)
        ? describeItem(kinds, shown)
        : (GROUND[shown.symbol]?.label ?? `ground ${shown.symbol}`),
    isItem,
    holds: (item, ground) => kinds.some(({ symbol, on }) => symbol === item && on.includes(ground)),
  };
}

function panel(): Panel {
  const presets = catalog.presets.map(({ name }) => [name, capitalized(spoken(name))]);
  const [editor, about] = [rulesInput(), el('p', { className: 'hint' })];
  const restore = button('Restore the preset', () => {
    editor.value = editor.defaultValue;
    editor.dispatchEvent(new Event('input', { bubbles: true }));
    editor.focus();
  });
  return {
    element: stack(
      field('Preset', choice('preset', [...presets, [OWN_PRESET, 'My own rules']])),
      about,
      field('Its pieces and rules, which you can edit', editor, 'stacked'),
      restore,
    ),
    show(form): void {
      const preset = catalog.presets.find(({ name }) => name === form.preset);
      [editor.name, editor.defaultValue] = [rulesName(form.preset), presetText(form.preset)];
      about.textContent = preset
        ? `${preset.about.replaceAll('`', '')}.`
        : 'Help lists what rules can say.';
      restore.hidden = !preset || settings(form).rules === preset.text;
    },
  };
}

export const arrange: Job = {
  noun: 'grid',
  question: 'What is the best layout under my own rule?',
  blank: code('.'),
  defaults: { preset: 'machines' },
  example: { name: 'Workshop', text: EXAMPLE },
  settings,
  reader: (form) => settings(isSound(String(settings(form).rules)) ? form : {}),
  schemeKey: (drawing) =>
    String.fromCharCode(...symbolsIn(drawing).map((cell) => cell & ~catalog.lockedBit)),
  scheme,
  panel,

  words({ verdict, view }, scheme) {
    if (verdict.objective === undefined) return impossible(view);
    const counted = scheme.kinds?.filter(({ value }) => value > 0) ?? [];
    const isCount = counted.length === 1 && counted[0].value === 1;
    return {
      finding: isCount
        ? `${figure(verdict.objective)} × ${spoken(counted[0].name)}.`
        : `A value of ${figure(verdict.objective)}.`,
      claim: claim(verdict, 'No layout is better.'),
      list: itemEntries(view, scheme),
      keep: keepItems(view, scheme),
    };
  },
};
