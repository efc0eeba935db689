// Minecraft terrain: its land under a sheet's rules, and an answer cut to fit back into it.

import { type Drawing, type Fault, read, type Reading, type Source, type Task } from '#wasm';
import { jobs } from '../jobs';
import { code } from '../jobs/job';
import { faultOr } from '../library/fault';
import { catalog } from '../library/module';
import { isSameSize, resized, textOf } from './drawing';
import type { Sheet, Terrain } from './sheet';

const [BLOCKED, SOIL, POND] = ['#', '.', '~'].map(code);

/** The last reading of each terrain, and the settings and the layer that it was asked for. */
const readings = new WeakMap<Terrain, { key: string; layer?: number; reading: Reading | Fault }>();

/** The sheet's terrain, and how it is read. */
export function sourceOf({ terrain, layer }: Sheet): Source | undefined {
  return terrain && { ...terrain.source, layer: terrain.source.layer ?? layer };
}

function layerIn(reading: Reading | Fault | undefined): number | undefined {
  return reading && 'layer' in reading ? reading.layer : undefined;
}

/** The layer to hold after an edit: the one on show before it, if any work lies on that. */
export function heldLayer(
  before: Sheet,
  { terrain, paper, built, pins }: Sheet,
): number | undefined {
  const hasWork =
    terrain && (pins.length > 0 || [paper, built].some((it) => it?.cells.some(Boolean)));
  return hasWork ? (before.layer ?? layerIn(readingOf(before))) : undefined;
}

/** What the command would read in the sheet's terrain. `known` is that, if it has just been read. */
export function readingOf(sheet: Sheet, known?: Reading): Reading | Fault | undefined {
  const [{ terrain, job, form, layer }, source] = [sheet, sourceOf(sheet)];
  if (!terrain || !source) return undefined;
  const settings = jobs[job].reader(form);
  const [key, last] = [JSON.stringify(settings), readings.get(terrain)];
  if (last?.key === key && [last.layer, layerIn(last.reading) ?? last.layer].includes(layer))
    return last.reading;
  const reading = known ?? faultOr(() => read(settings, source));
  readings.set(terrain, { key, layer, reading });
  return reading;
}

/** The terrain's own grid, if the drawing can be built on that. */
export function carrier(sheet: Sheet, drawing: Drawing): Drawing | undefined {
  const reading = readingOf(sheet);
  if (!reading || 'message' in reading) return undefined;
  // The rules of an arrangement may tell an edge from a blocked cell.
  if (sheet.job === 'arrange' && !isSameSize(reading.drawing, drawing)) return undefined;
  const real = resized(reading.drawing, drawing, BLOCKED).cells;
  // Blocking a cell or building on soil is fine, but soil or water that was only drawn is not there.
  const isThere = drawing.cells.every((cell, index) => {
    const drawn = cell & ~catalog.lockedBit;
    return drawn === real[index] || drawn === BLOCKED || (real[index] === SOIL && drawn !== POND);
  });
  return isThere ? reading.drawing : undefined;
}

/** The task and its layout at the size of the terrain, where all that was cropped is left alone. */
export function fitted(task: Task, layout: string, plot: Drawing): [Task, string] {
  const answer = { ...task.drawing, cells: new TextEncoder().encode(layout) };
  const fit = (drawing: Drawing): Drawing => resized(drawing, plot, BLOCKED);
  const whole = { ...task, drawing: fit(task.drawing), ground: task.ground && fit(task.ground) };
  return [whole, textOf(fit(answer).cells)];
}
