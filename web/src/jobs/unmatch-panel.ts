// The board's settings: what counts as a match, and what may be done about it.

import { catalog } from '../library/module';
import { el } from '../ui/dom';
import { field, numberIn, numberInput, toggle } from '../ui/fields';
import type { Panel, SettingsOf } from './job';

type Settings = SettingsOf<'unmatch'>;

const SWITCHES = [
  ['diagonals', 'Diagonal lines match too'],
  ['squares', '2 × 2 squares match too'],
  ['keepCounts', 'Only rearrange the same tokens'],
  ['playable', 'Leave a move that matches'],
] as const;

export function unmatchPanel(onChange: (settings: Settings) => void): Panel<Settings> {
  const run = numberInput(2, catalog.mostCells);
  const seed = numberInput(0, 2 ** 32 - 1);
  const tokens = el('input', {
    placeholder: 'the board’s',
    spellcheck: false,
    autocapitalize: 'characters',
  });
  const switches = SWITCHES.map(([key, label]) => ({ key, ...toggle(label) }));
  const element = el(
    'div',
    { className: 'stack' },
    field('Kinds of token', tokens),
    field('Length of a match', run),
    ...switches.map((each) => each.element),
    field('Seed for cells to fill', seed),
  );

  let shown: Settings;
  element.addEventListener('change', () => {
    const settings = {
      ...shown,
      run: numberIn(run) ?? shown.run,
      seed: numberIn(seed) ?? 0,
      tokens: tokens.value.trim(),
    };
    for (const { key, checkbox } of switches) settings[key] = checkbox.checked;
    onChange(settings);
  });
  return {
    element,
    show(settings): void {
      shown = settings;
      [run.valueAsNumber, seed.valueAsNumber, tokens.value] = [
        settings.run,
        settings.seed,
        settings.tokens,
      ];
      for (const { key, checkbox } of switches) checkbox.checked = settings[key];
    },
  };
}
