// The library's messages, as the page shows them.

import { capitalized } from '../jobs/words';
import { el } from './dom';

/** The control that stands for each flag of the command that a message may name. */
const CONTROLS: Partial<Record<string, string>> = {
  tokens: 'Kinds of token',
  invert: 'Open › Invert',
  'cell-size': 'Open › Cell size',
  layer: 'Open › Layer',
};

/** Names the page's controls in place of the command's flags. */
function reworded(message: string): string {
  return message.replace(/`--([a-z-]+)(?: (\w+))?`/g, (whole, flag: string, value?: string) => {
    const control = Object.hasOwn(CONTROLS, flag) ? CONTROLS[flag] : undefined;
    return control ? `“${value ? `${control}: ${value}` : control}”` : whole;
  });
}

/** The library's messages start in lower case, and have no full stop. */
export function sentence(message: string): string {
  return capitalized(message) + (/[.?]$/.test(message) ? '' : '.');
}

/** Says what failed, and why. */
export function failure(what: string, error: unknown): string {
  return sentence(`${what}: ${error instanceof Error ? error.message : String(error)}`);
}

/** Puts a message into an element, as text. What stands in backticks is set as code. */
export function showMessage(element: HTMLElement, message: string): void {
  const parts = reworded(message).split(/`([^`]+)`/);
  element.replaceChildren(...parts.map((part, index) => (index % 2 ? el('code', {}, part) : part)));
}
