// The picture's settings: the brushes, and where their centers may lie.

import { catalog } from '../library/module';
import { el } from '../ui/dom';
import { numberIn, numberInput, type OfferRow, offerRow, toggle } from '../ui/fields';
import { kindsOrNone, kindTone, type Panel, type SettingsOf } from './job';
import { capitalized, counted } from './words';

type Settings = SettingsOf<'paint'>;

const FIRST_WIDTH = 5;

interface BrushRow extends OfferRow {
  family: string;
  width: HTMLInputElement | undefined;
  name: () => string;
}

function brushRow(shape: string): BrushRow {
  const [family] = shape.split(':');
  const label = capitalized(family);
  const width =
    shape === family
      ? undefined
      : numberInput(1, catalog.widestShape, { ariaLabel: `${label} width` });
  if (width) width.valueAsNumber = FIRST_WIDTH;
  const name = (): string => (width ? `${family}:${numberIn(width) ?? FIRST_WIDTH}` : family);
  return { family, width, name, ...offerRow(label, width) };
}

export function paintPanel(onChange: (settings: Settings) => void): Panel<Settings> {
  const rows = catalog.shapes.map(brushRow);
  const inside = toggle('Keep centers on the picture');
  const element = el(
    'div',
    { className: 'stack' },
    el('div', { className: 'columns' }, el('span', {}, 'Brushes'), el('span', {}, 'Width')),
    el('div', { className: 'offers' }, ...rows.map((row) => row.element)),
    inside.element,
  );
  element.addEventListener('change', () => {
    const brushes = rows.filter(({ checkbox }) => checkbox.checked).map(({ name }) => name());
    onChange({ job: 'paint', brushes, inside: inside.checkbox.checked });
  });
  return {
    element,
    show(settings): void {
      inside.checkbox.checked = settings.inside;
      for (const { family, width, name, checkbox, depict } of rows) {
        const index = settings.brushes.findIndex((brush) => brush.split(':')[0] === family);
        checkbox.checked = index >= 0;
        if (width && index >= 0) width.value = settings.brushes[index].split(':')[1];
        const tone = index >= 0 ? kindTone(index) : catalog.palette.ink;
        const reach = kindsOrNone({ ...settings, brushes: [name()] }).at(0)?.reach ?? [];
        depict(reach, tone, reach.length > 0 ? counted(reach.length, 'cell') : 'No such width');
      }
    },
  };
}
