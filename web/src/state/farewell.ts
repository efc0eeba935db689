// A browser drops the writes to IndexedDB that are under way when a page closes. Those wait in
// localStorage, which is small but written at once, until the next visit.

const ARRAYS = { Uint8Array, Int32Array };

interface PackedArray {
  array: keyof typeof ARRAYS;
  values: number[];
}

/** JSON has no typed arrays. */
function pack(_: string, value: unknown): unknown {
  if (!(value instanceof Uint8Array || value instanceof Int32Array)) return value;
  return { array: value[Symbol.toStringTag], values: [...value] } satisfies PackedArray;
}

function unpack(_: string, value: unknown): unknown {
  const { array, values = [] } = (value ?? {}) as Partial<PackedArray>;
  return array && Object.hasOwn(ARRAYS, array) ? new ARRAYS[array](values) : value;
}

/** Keeps a value in place of any earlier one, if there is room. */
export function leave(key: string, value: unknown): void {
  try {
    localStorage.setItem(key, JSON.stringify(value, pack));
  } catch {
    // The last state that IndexedDB took is all that can be had.
  }
}

export function leftBehind(key: string): unknown {
  return JSON.parse(localStorage.getItem(key) ?? 'null', unpack);
}
