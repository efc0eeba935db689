// The labeled controls that settings are made of.

import type { Kind, Tone } from '#wasm';
import { penOf } from '../editor/look';
import { el } from './dom';

/** A thumbnail shows at least so many cells across, so that a small reach looks small. */
const LEAST_SPAN = 7;
const THUMBNAIL_PIXELS = 84;

export function field(label: string, control: HTMLElement, layout = ''): HTMLLabelElement {
  return el('label', { className: `field ${layout}` }, el('span', {}, label), control);
}

export function toggle(label: string): { element: HTMLElement; checkbox: HTMLInputElement } {
  const checkbox = el('input', { type: 'checkbox' });
  return { element: el('label', { className: 'toggle' }, checkbox, label), checkbox };
}

export function numberInput(
  least: number,
  most: number,
  more: Partial<HTMLInputElement> = {},
): HTMLInputElement {
  return el('input', {
    type: 'number',
    inputMode: 'numeric',
    min: `${least}`,
    max: `${most}`,
    ...more,
  });
}

/** The nearest whole number that the field allows, or nothing if it is empty. */
export function numberIn({ valueAsNumber, min, max }: HTMLInputElement): number | undefined {
  if (Number.isNaN(valueAsNumber)) return undefined;
  return Math.max(Number(min), Math.min(Number(max), Math.round(valueAsNumber)));
}

/** An item or a brush that can be ticked. */
export interface OfferRow {
  element: HTMLElement;
  checkbox: HTMLInputElement;
  depict: (reach: Kind['reach'], tone: Tone, detail: string) => void;
}

/** Typing a number into `amount` ticks the row too. */
export function offerRow(label: string, amount?: HTMLInputElement): OfferRow {
  const checkbox = el('input', { type: 'checkbox', ariaLabel: label });
  const thumbnail = el('canvas', { className: 'thumbnail', ariaHidden: 'true' });
  const small = el('small');
  const text = el('label', {}, checkbox, thumbnail, el('span', {}, label, small));
  amount?.addEventListener('change', () => (checkbox.checked ||= amount.value !== ''));
  return {
    element: el('div', { className: 'offer' }, text, amount ?? ''),
    checkbox,
    depict(reach, tone, detail): void {
      small.textContent = detail;
      drawReach(thumbnail, reach, tone);
    },
  };
}

function drawReach(canvas: HTMLCanvasElement, reach: Kind['reach'], tone: Tone): void {
  const radius = reach.reduce(
    (most, [down, right]) => Math.max(most, Math.abs(down), Math.abs(right)),
    0,
  );
  const span = Math.max(LEAST_SPAN, 2 * radius + 3);
  const side = Math.ceil(THUMBNAIL_PIXELS / span);
  const gap = Math.floor(side / 6);
  canvas.width = canvas.height = span * side - gap;
  const pen = penOf(canvas);
  pen.fillStyle = tone.fill;
  const middle = (span - 1) / 2;
  for (const [down, right] of reach) {
    pen.fillRect((middle + right) * side, (middle + down) * side, side - gap, side - gap);
  }
}
