// The canvas that all three jobs share: what is pointed at, which tool is in hand, and redrawing.

import { schemeOf } from '../jobs';
import type { Tool } from '../jobs/job';
import { type Cell, contains, inked } from '../state/drawing';
import type { Store } from '../state/store';
import { CellPainter } from './cells';
import { penOf } from './look';
import { drawFrame, drawRegion, drawRulers, drawStrokes } from './overlay';
import { Scene, shownAs } from './scene';
import { Viewport } from './viewport';

export type Mode = 'pen' | 'rectangle' | 'pan';

export class Editor {
  readonly canvas: HTMLCanvasElement;
  readonly store: Store;
  readonly viewport = new Viewport();
  mode: Mode = 'pen';
  tool: Tool | undefined;
  /** The cell under the pointer or the keyboard's cursor. */
  #cursor: Cell | undefined;
  /** The far corner of a rectangle that is being chosen. */
  #anchor: Cell | undefined;
  readonly #readout: HTMLElement;
  readonly #painter = new CellPainter();
  #scene: Scene | undefined;
  #isDue = false;

  constructor(canvas: HTMLCanvasElement, readout: HTMLElement, store: Store) {
    [this.canvas, this.#readout, this.store] = [canvas, readout, store];
    let { job } = store.state;
    store.subscribe(() => {
      this.#scene = undefined;
      this.viewport.follow(store.sheet.task.drawing);
      if (job !== store.state.job) this.viewport.fit();
      job = store.state.job;
      this.redraw();
    });
    new ResizeObserver(() => {
      const { width, height } = canvas.getBoundingClientRect();
      canvas.width = Math.round(width * devicePixelRatio);
      canvas.height = Math.round(height * devicePixelRatio);
      this.viewport.resize(canvas.width, canvas.height);
      this.#draw();
    }).observe(canvas);
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => {
      this.redraw();
    });
  }

  /** Points at a cell or at nothing, or chooses the rectangle from `anchor` to it. */
  point(cursor?: Cell, anchor?: Cell): void {
    [this.#cursor, this.#anchor] = [cursor, anchor];
    this.redraw();
  }

  /** Uses the tool on these cells. */
  apply(cells: Iterable<Cell>): void {
    const { store, tool } = this;
    if (tool) store.edit({ drawing: inked(store.sheet.task.drawing, cells, tool.ink) });
  }

  zoom(factor: number | 'fit'): void {
    if (factor === 'fit') this.viewport.fit();
    else this.viewport.zoom(factor);
    this.redraw();
  }

  /** Draws once before the next frame, however often it is called. */
  redraw(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.#draw();
    });
  }

  #draw(): void {
    const { canvas, viewport } = this;
    const { sheet } = this.store;
    const scene = (this.#scene ??= new Scene(sheet, schemeOf(sheet.task)));
    const pen = penOf(canvas);
    pen.clearRect(0, 0, canvas.width, canvas.height);
    this.#painter.paint(pen, scene, viewport);
    drawStrokes(pen, scene, viewport);
    const [first, second] = scene.view?.swap?.map(([row, col]) => ({ row, col })) ?? [];
    if (scene.view?.swap) drawFrame(pen, first, second, viewport);
    const text = this.#drawCursor(pen, scene);
    if (this.#readout.textContent !== text) this.#readout.textContent = text;
    drawRulers(pen, viewport, getComputedStyle(canvas));
  }

  /** Returns what is pointed at, in words. */
  #drawCursor(pen: CanvasRenderingContext2D, scene: Scene): string {
    const [cursor, anchor, { drawing }] = [this.#cursor, this.#anchor, this.store.sheet.task];
    if (!cursor || !contains(drawing, cursor)) return '';
    const place = `Row ${cursor.row + 1}, column ${cursor.col + 1}`;
    if (anchor) {
      drawFrame(pen, anchor, cursor, this.viewport);
      const [rows, cols] = [cursor.row - anchor.row, cursor.col - anchor.col].map(Math.abs);
      return `${place}: ${rows + 1} × ${cols + 1} chosen`;
    }
    const shown = shownAs(scene.codeAt(cursor.row, cursor.col));
    const reach = scene.scheme
      .reachAt(shown, cursor, scene.view)
      .map(([down, right]) => ({ row: cursor.row + down, col: cursor.col + right }))
      .filter((cell) => contains(drawing, cell));
    if (reach.length > 0) drawRegion(pen, [cursor, ...reach], this.viewport);
    else drawFrame(pen, cursor, cursor, this.viewport);
    const reaches = reach.length > 0 ? `, reaches ${reach.length}` : '';
    return `${place}: ${scene.scheme.describe(shown)}${reaches}`;
  }
}
