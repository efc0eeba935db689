// Edits to a grid of symbols. Each gives a new drawing, or the same one if nothing changes.

import type { Drawing } from '#wasm';

export interface Cell {
  row: number;
  col: number;
}

/** What a tool makes of a cell's symbol. */
export type Ink = (symbol: number) => number;

export function contains(
  { rows, cols }: Pick<Drawing, 'rows' | 'cols'>,
  { row, col }: Cell,
): boolean {
  return row >= 0 && row < rows && col >= 0 && col < cols;
}

export function nearest({ rows, cols }: Drawing, { row, col }: Cell): Cell {
  return { row: Math.max(0, Math.min(rows - 1, row)), col: Math.max(0, Math.min(cols - 1, col)) };
}

/** The upper left and lower right of the rectangle between two corners. */
export function corners(a: Cell, b: Cell): [Cell, Cell] {
  return [
    { row: Math.min(a.row, b.row), col: Math.min(a.col, b.col) },
    { row: Math.max(a.row, b.row), col: Math.max(a.col, b.col) },
  ];
}

export function* rectangle(a: Cell, b: Cell): Iterable<Cell> {
  const [first, last] = corners(a, b);
  for (let row = first.row; row <= last.row; row++) {
    for (let col = first.col; col <= last.col; col++) yield { row, col };
  }
}

/** An unbroken line, so that a quick pointer skips no cell. */
export function* line(from: Cell, to: Cell): Iterable<Cell> {
  const [down, right] = [to.row - from.row, to.col - from.col];
  const steps = Math.max(Math.abs(down), Math.abs(right), 1);
  for (let step = 0; step <= steps; step++) {
    const along = (length: number): number => Math.round((length * step) / steps);
    yield { row: from.row + along(down), col: from.col + along(right) };
  }
}

export function inked(drawing: Drawing, where: Iterable<Cell>, ink: Ink): Drawing {
  let cells: Uint8Array | undefined;
  for (const cell of where) {
    if (!contains(drawing, cell)) continue;
    const index = cell.row * drawing.cols + cell.col;
    const symbol = ink(drawing.cells[index]);
    if (symbol !== drawing.cells[index]) (cells ??= drawing.cells.slice())[index] = symbol;
  }
  return cells ? { ...drawing, cells } : drawing;
}

export function filled(rows: number, cols: number, symbol: number): Drawing {
  return { rows, cols, cells: new Uint8Array(rows * cols).fill(symbol) };
}

/** Keeps the upper left, and gives new cells the symbol `blank`. */
export function resized(drawing: Drawing, rows: number, cols: number, blank: number): Drawing {
  const result = filled(rows, cols, blank);
  for (let row = 0; row < Math.min(rows, drawing.rows); row++) {
    const start = row * drawing.cols;
    result.cells.set(
      drawing.cells.subarray(start, start + Math.min(cols, drawing.cols)),
      row * cols,
    );
  }
  return result;
}

/** The distinct values of the cells, in order. */
export function symbolsIn({ cells }: Drawing): number[] {
  const seen = new Uint8Array(256);
  for (const symbol of cells) seen[symbol] = 1;
  return [...seen.keys()].filter((symbol) => seen[symbol]);
}
