// The colors of a picture: what each letter looks like, and the steps in which they are painted.

import { type Drawing, type Reading, tokenTones, type Tone, type View } from '#wasm';
import { catalog } from '../library/module';
import { type Cell, symbolsIn } from '../state/drawing';
import type { Form } from '../state/form';

/** The colors on offer besides the picture's own, which the library knows by their initials. */
export const USUAL = 'BRGYOP';
/** More initials that name a color. */
const NAMED: Partial<Record<string, string>> = {
  K: '#202020',
  W: '#ffffff',
  C: '#20d0e0',
  M: '#e020c0',
};
const { paper, text, neutral } = catalog.palette;
const LEVELS = ['20', '68', 'b0', 'f0'];
/** The colors to choose from for a letter that has none. */
const SPARE = LEVELS.flatMap((r) => LEVELS.flatMap((g) => LEVELS.map((b) => `#${r}${g}${b}`)));

export function isColor(symbol: number): boolean {
  return /[a-z0-9]/i.test(String.fromCharCode(symbol));
}

export function colorsOn(drawing: Drawing): string {
  return String.fromCharCode(...symbolsIn(drawing).filter(isColor));
}

function channels(fill: string): number[] {
  return [1, 3, 5].map((at) => parseInt(fill.slice(at, at + 2), 16));
}

function toneOf(fill: string): Tone {
  const [red, green, blue] = channels(fill);
  // The weights are those of ITU-R BT.601.
  return { fill, text: (0.299 * red + 0.587 * green + 0.114 * blue < 128 ? paper : text).fill };
}

/** The spare color that is least like any of these. */
function unlike(fills: string[]): string {
  const used = fills.map(channels);
  const gaps = SPARE.map(channels).map((own) =>
    Math.min(...used.map((other) => Math.hypot(...own.map((value, at) => value - other[at])))),
  );
  return SPARE[gaps.indexOf(Math.max(...gaps))];
}

/** The look of each of these letters and the usual ones: the file's own, or else one of its own. */
export function tonesOf(form: Form, letters: string): Map<string, Tone> {
  const fills = new Map(tokenTones(USUAL).map(({ fill }, at) => [USUAL[at], fill]));
  for (const [name, fill = ''] of Object.entries(form)) {
    if (/^color:\w$/.test(name) && /^#[\da-f]{6}$/.test(fill)) fills.set(name.slice(-1), fill);
  }
  for (const letter of letters) {
    const named = NAMED[letter];
    if (named && !fills.has(letter)) fills.set(letter, named);
  }
  for (const letter of letters) {
    if (!fills.has(letter))
      fills.set(letter, unlike([paper.fill, neutral.fill, ...fills.values()]));
  }
  return new Map(
    [...fills.keys()].sort().map((letter) => [letter, toneOf(fills.get(letter) ?? '')]),
  );
}

/** The colors of a PNG, as a part of the form. */
export function paletteIn({ settings }: Reading): Form {
  const palette = Object.entries(settings.palette as Record<string, string>);
  return Object.fromEntries(palette.map(([letter, fill]) => [`color:${letter}`, fill]));
}

/** Strokes of one color that follow each other, so that their own order is free. */
export interface Step {
  color: string;
  /** The centers, by brush. */
  centers: Map<number, Cell[]>;
}

export function stepsOf({ strokes, colors }: View): Step[] {
  const steps: Step[] = [];
  colors.forEach((color, at) => {
    if (color !== colors[at - 1])
      steps.push({ color: String.fromCharCode(color), centers: new Map() });
    const [[row, col, brush], { centers }] = [
      strokes.subarray(3 * at, 3 * at + 3),
      steps[steps.length - 1],
    ];
    if (!centers.get(brush)?.push({ row, col })) centers.set(brush, [{ row, col }]);
  });
  return steps;
}
