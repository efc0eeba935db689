// What is drawn over the cells: strokes, a swap, an item's reach, the selection, and rulers.

import { kindTone } from '../jobs/job';
import { catalog } from '../library/module';
import { type Cell, contains, corners } from '../state/drawing';
import { isDetailed } from './cells';
import type { Scene } from './scene';
import type { Viewport } from './viewport';

type Pen = CanvasRenderingContext2D;

/** A brush of more cells than this shows only its center, since its spokes would hide all else. */
const MOST_SPOKES = 9;
/** In device pixels: on narrower cells the strokes would merge into noise. */
const STROKES_FROM = 3;
/** In CSS pixels. */
const RULER_WIDTH = 22;
const RULER_SPACING = 24;

export function drawStrokes(pen: Pen, scene: Scene, viewport: Viewport): void {
  const { side, width, height } = viewport;
  const strokes = scene.view?.strokes;
  if (!strokes || side < STROKES_FROM) return;
  pen.lineCap = 'round';
  pen.lineWidth = side / 7;
  scene.scheme.brushes.forEach(({ reach }, brush) => {
    const spokes = isDetailed(viewport) && reach.length <= MOST_SPOKES ? reach : [];
    const [lines, centers] = [new Path2D(), new Path2D()];
    // Later brushes have smaller centers, so that two in one cell both show.
    const radius = side * Math.max(0.14, 0.3 - 0.07 * brush);
    for (let at = 0; at < strokes.length; at += 3) {
      if (strokes[at + 2] !== brush) continue;
      const { x, y } = viewport.cornerOf({ row: strokes[at] + 0.5, col: strokes[at + 1] + 0.5 });
      if (Math.min(x, y, width - x, height - y) < -3 * side) continue;
      centers.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, spokes.length && radius);
      for (const [down, right] of spokes) {
        if (!contains(viewport, { row: strokes[at] + down, col: strokes[at + 1] + right }))
          continue;
        lines.moveTo(x, y);
        lines.lineTo(x + right * side, y + down * side);
      }
    }
    pen.strokeStyle = pen.fillStyle = kindTone(brush).fill;
    pen.stroke(lines);
    pen.fill(centers);
  });
}

/** Lights up cells, and draws the border of their region. */
export function drawRegion(pen: Pen, cells: Cell[], viewport: Viewport): void {
  const { side } = viewport;
  const key = (row: number, col: number): string => `${row},${col}`;
  const members = new Set(cells.map(({ row, col }) => key(row, col)));
  const [area, border] = [new Path2D(), new Path2D()];
  for (const { row, col } of cells) {
    const { x, y } = viewport.cornerOf({ row, col });
    area.rect(x, y, side, side);
    if (!members.has(key(row - 1, col))) border.rect(x, y, side, 0);
    if (!members.has(key(row + 1, col))) border.rect(x, y + side, side, 0);
    if (!members.has(key(row, col - 1))) border.rect(x, y, 0, side);
    if (!members.has(key(row, col + 1))) border.rect(x + side, y, 0, side);
  }
  pen.fillStyle = `${catalog.palette.paper.fill}4d`;
  pen.fill(area);
  outline(pen, border);
}

/** Frames the rectangle between two cells. */
export function drawFrame(pen: Pen, a: Cell, b: Cell, viewport: Viewport): void {
  const [first, last] = corners(a, b);
  const from = viewport.cornerOf(first);
  const to = viewport.cornerOf({ row: last.row + 1, col: last.col + 1 });
  const frame = new Path2D();
  frame.roundRect(from.x, from.y, to.x - from.x, to.y - from.y, viewport.side / 10);
  outline(pen, frame);
}

/** Dark on light, so that it shows on any cell. */
function outline(pen: Pen, path: Path2D): void {
  pen.lineJoin = 'round';
  for (const [tone, width] of [
    [catalog.palette.paper, 4],
    [catalog.palette.text, 2],
  ] as const) {
    pen.strokeStyle = tone.fill;
    pen.lineWidth = width * devicePixelRatio;
    pen.stroke(path);
  }
}

/** Numbers from 1 above and left of the grid. They stay in sight when its edges do not. */
export function drawRulers(pen: Pen, viewport: Viewport, style: CSSStyleDeclaration): void {
  const { side, width, height } = viewport;
  const [first, end] = viewport.visible();
  const digits = String(Math.max(end.row, end.col)).length;
  const band = (RULER_WIDTH + 4 * Math.max(0, digits - 3)) * devicePixelRatio;
  const origin = viewport.cornerOf({ row: 0, col: 0 });
  const [left, top] = [Math.max(origin.x, band), Math.max(origin.y, band)];
  pen.fillStyle = style.backgroundColor;
  if (origin.y < band) pen.fillRect(0, 0, width, band);
  if (origin.x < band) pen.fillRect(0, 0, band, height);

  const step = roundStep(((RULER_SPACING + 8 * Math.max(0, digits - 2)) * devicePixelRatio) / side);
  const numbers = (from: number, to: number): number[] => {
    const all = [];
    for (let number = Math.ceil((from + 1) / step) * step; number <= to; number += step)
      all.push(number);
    return all;
  };
  pen.fillStyle = style.color;
  pen.font = `${10 * devicePixelRatio}px ${style.fontFamily}`;
  pen.textAlign = 'center';
  pen.textBaseline = 'middle';
  for (const col of numbers(first.col, end.col)) {
    const x = origin.x + (col - 0.5) * side;
    if (x > left) pen.fillText(String(col), x, top - band / 2);
  }
  for (const row of numbers(first.row, end.row)) {
    const y = origin.y + (row - 0.5) * side;
    if (y > top) pen.fillText(String(row), left - band / 2, y);
  }
}

/** The first of 1, 2, 5, 10, 20, … that is at least `least`. */
function roundStep(least: number): number {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(least)));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}
