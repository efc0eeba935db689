// What the editor shows of a sheet: its drawing, with the latest answer laid over it.

import type { View } from '#wasm';
import type { Scheme, Shown } from '../jobs/job';
import { catalog } from '../library/module';
import type { Sheet } from '../state/sheet';

/** Every code is below this. */
export const CODES = 512;
const LOCKED_CODE = 256;

export class Scene {
  readonly scheme: Scheme;
  readonly cols: number;
  readonly view: View | undefined;
  readonly #drawn: Uint8Array;
  /** The drawing that was solved, and the answer to it. */
  readonly #solved: Uint8Array;
  readonly #answer: Uint8Array | undefined;

  constructor({ task: { drawing }, result }: Sheet, scheme: Scheme) {
    const solved = result?.task.drawing;
    const fits = solved?.rows === drawing.rows && solved.cols === drawing.cols;
    this.scheme = scheme;
    this.cols = drawing.cols;
    this.view = fits ? result?.outcome?.view : undefined;
    this.#drawn = drawing.cells;
    this.#solved = fits ? solved.cells : drawing.cells;
    this.#answer = this.view?.drawing?.cells;
  }

  /** A number for how a cell looks. One that was edited since the answer shows as it was drawn. */
  codeAt(row: number, col: number): number {
    const index = row * this.cols + col;
    const drawn = this.#drawn[index];
    const isAnswered = this.#answer && drawn === this.#solved[index];
    const symbol = isAnswered ? this.#answer[index] : drawn & ~catalog.lockedBit;
    return drawn & catalog.lockedBit ? symbol | LOCKED_CODE : symbol;
  }
}

export function shownAs(code: number): Shown {
  const symbol = String.fromCharCode(code & ~LOCKED_CODE & ~catalog.markedBit);
  return { symbol, marked: (code & catalog.markedBit) !== 0, locked: code >= LOCKED_CODE };
}
