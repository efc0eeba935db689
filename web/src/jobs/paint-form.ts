// A picture's form: what is asked of it, the brushes, and where their centers may lie.

import type { Drawing, Settings } from '#wasm';
import { catalog } from '../library/module';
import { type Form, isOn, neededNumber, ON } from '../state/form';
import { unlessFaulty } from '../library/fault';
import { el } from '../ui/dom';
import { choice, columns, field, numberInput, offerRow, stack, toggle } from '../ui/fields';
import { colorsOn, tonesOf } from './colors';
import { kindsOrNone, kindTone, type Panel } from './job';
import { capitalized, counted } from './words';

/** All but the first are the library's settings. */
const QUESTIONS = [
  ['strokes', 'The fewest strokes'],
  ['colors', 'Strokes in colors'],
  ['repair', 'The least repair'],
  ['measure', 'The feature size'],
];

const FAMILIES = catalog.shapes.map((shape) => ({
  family: shape.split(':')[0],
  hasWidth: shape.includes(':'),
}));
type Family = (typeof FAMILIES)[number];

export const DEFAULTS: Form = {
  question: 'strokes',
  'brush:plus': ON,
  'brush:cross': ON,
  ...Object.fromEntries(
    FAMILIES.filter(({ hasWidth }) => hasWidth).map(({ family }) => [`width:${family}`, '5']),
  ),
};

function nameOf(form: Form, { family, hasWidth }: Family): string {
  return hasWidth
    ? `${family}:${neededNumber(form, `width:${family}`, 1, catalog.widestShape)}`
    : family;
}

function ticked(form: Form): Family[] {
  return FAMILIES.filter(({ family }) => isOn(form, `brush:${family}`));
}

export function brushesIn(form: Form): string[] {
  return form.question === 'measure' ? [] : ticked(form).map((family) => nameOf(form, family));
}

/** The colors on the screen, so that a saved picture has the same. */
function paletteOf(form: Form, drawing: Drawing): Record<string, string> {
  const letters = colorsOn(drawing);
  const used = [...tonesOf(form, letters)].filter(([letter]) => letters.includes(letter));
  return Object.fromEntries(used.map(([letter, { fill }]) => [letter, fill]));
}

export function settings(form: Form, drawing: Drawing): Settings {
  const { question } = form;
  const asked = { job: 'paint', wrap: isOn(form, 'wrap') };
  if (question === 'measure') return { ...asked, measure: true };
  const [brush, colors] = [brushesIn(form), question === 'colors'];
  const palette = colors ? paletteOf(form, drawing) : undefined;
  const centers = isOn(form, 'inside') ? 'inside' : 'anywhere';
  return { ...asked, brush, centers, colors, repair: question === 'repair', palette };
}

export function paintPanel(): Panel {
  const rows = FAMILIES.map((each) => {
    const label = capitalized(each.family);
    const width = each.hasWidth
      ? numberInput(`width:${each.family}`, { min: '1', ariaLabel: `${label} width` })
      : undefined;
    return { each, ...offerRow(`brush:${each.family}`, label, width) };
  });
  const brushes = stack(
    columns('Brushes', 'Width'),
    el('div', { className: 'offers' }, ...rows.map((row) => row.element)),
    toggle('inside', 'Keep centers on the picture'),
  );
  return {
    element: stack(
      field('Find', choice('question', QUESTIONS)),
      brushes,
      toggle('wrap', 'It goes on at the opposite edges'),
    ),
    show(form): void {
      brushes.hidden = form.question === 'measure';
      for (const { each, depict } of rows) {
        const [index, name] = [ticked(form).indexOf(each), unlessFaulty(() => nameOf(form, each))];
        const reach = kindsOrNone({ job: 'paint', brush: [name ?? ''] }).at(0)?.reach ?? [];
        const tone = index >= 0 ? kindTone(index) : catalog.palette.ink;
        depict(reach, tone, reach.length > 0 ? counted(reach.length, 'cell') : 'No such width');
      }
    },
  };
}
