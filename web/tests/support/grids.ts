// Grids as text.

export function gridOf(
  rows: number,
  cols: number,
  symbol: (row: number, col: number) => string,
): string {
  const line = (row: number): string =>
    Array.from({ length: cols }, (_, col) => symbol(row, col)).join('');
  return Array.from({ length: rows }, (_, row) => `${line(row)}\n`).join('');
}

/** A plot with this share of its cells blocked, the same every time. */
export function rockyPlot(rows: number, cols: number, share: number): string {
  let state = 1;
  return gridOf(rows, cols, () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647 < share ? '#' : '.';
  });
}
