// Errors as plain data, which can cross from a worker and be stored.

import type { Fault } from '#wasm';

export type { Fault };

/** A fault of the input, as the library throws it too. */
export class Mistake extends Error {
  readonly fault: Fault;

  constructor(fault: Fault) {
    super(fault.message);
    this.fault = fault;
  }
}

/** The input's fault, unless it is the browser or the program that failed. */
export function faultIn(error: unknown): Fault | undefined {
  if (error instanceof Mistake) return error.fault;
  return error instanceof Error ? undefined : (error as Fault);
}

export function messageOf(error: unknown): string {
  return (error as Partial<Fault> | undefined)?.message ?? String(error);
}

/** What `action` gives, or nothing if its input is at fault. The result will say how. */
export function unlessFaulty<Value>(action: () => Value): Value | undefined {
  try {
    return action();
  } catch (error) {
    if (!faultIn(error)) throw error;
    return undefined;
  }
}

/** What `action` gives, or the fault of its input. */
export function faultOr<Value>(action: () => Value): Value | Fault {
  try {
    return action();
  } catch (error) {
    const fault = faultIn(error);
    if (!fault) throw error;
    return fault;
  }
}
