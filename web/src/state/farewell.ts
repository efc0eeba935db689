// A browser drops the writes to IndexedDB that are under way when a page closes. Those records wait
// in localStorage, which is small but written at once, until the next visit.

import { currentResult, type Sheet } from './sheet';

const KEY = 'gridwright-1-unsaved';
const ARRAYS = { Uint8Array, Int32Array };

export type Records = Record<string, unknown>;

interface PackedArray {
  array: keyof typeof ARRAYS;
  values: number[];
}

function has(value: unknown, key: string): boolean {
  return typeof value === 'object' && value !== null && key in value;
}

/** JSON has no typed arrays, and cannot say that a result's task is the sheet's own. */
function pack(_: string, value: unknown): unknown {
  if (value instanceof Uint8Array || value instanceof Int32Array) {
    return { array: value[Symbol.toStringTag], values: [...value] } satisfies PackedArray;
  }
  if (!has(value, 'task')) return value;
  const result = currentResult(value as Sheet);
  return { ...(value as Sheet), result: result && { ...result, task: undefined } };
}

function unpack(_: string, value: unknown): unknown {
  if (has(value, 'array')) {
    const { array, values } = value as PackedArray;
    return new ARRAYS[array](values);
  }
  if (!has(value, 'task')) return value;
  const sheet = value as Sheet;
  return { ...sheet, result: sheet.result && { ...sheet.result, task: sheet.task } };
}

/** Keeps these records in place of any earlier ones, if there is room. */
export function leave(records: Records): void {
  try {
    if (Object.keys(records).length === 0) localStorage.removeItem(KEY);
    else localStorage.setItem(KEY, JSON.stringify(records, pack));
  } catch {
    // The last state that IndexedDB took is all that can be had.
  }
}

export function leftBehind(): Records {
  return JSON.parse(localStorage.getItem(KEY) ?? '{}', unpack) as Records;
}
