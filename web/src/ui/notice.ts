// One message at a time, over the foot of the page. It goes when the user moves on to something else.

import { capitalized } from '../jobs/words';
import { find, onPress } from './dom';

const box = find('div', 'notice');
const text = find('p', 'notice-text');

function show(message: string, isError: boolean): void {
  text.textContent = message;
  box.classList.toggle('error', isError);
  box.hidden = message === '';
}

export function dismiss(): void {
  show('', false);
}

export function notify(message: string): void {
  show(message, false);
}

/** The library's messages start in lower case, and have no full stop. */
export function sentence(message: string): string {
  return capitalized(message) + (/[.?]$/.test(message) ? '' : '.');
}

/** Says what failed, and why. */
export function complain(what: string, error: unknown): void {
  show(sentence(`${what}: ${error instanceof Error ? error.message : String(error)}`), true);
}

onPress('notice-close', dismiss);
document.addEventListener('pointerdown', ({ target }) => {
  // An error waits for its own button, so that a stray press cannot hide it.
  if (!box.classList.contains('error') && !box.contains(target as Node)) dismiss();
});
