// One message at a time, over the foot of the page. It goes when the user moves on to something else.

import { find, onPress } from './dom';
import { failure, showMessage } from './messages';

const box = find('div', 'notice');
const text = find('p', 'notice-text');

function show(message: string, isError: boolean): void {
  showMessage(text, message);
  box.classList.toggle('error', isError);
  box.hidden = message === '';
}

export function dismiss(): void {
  show('', false);
}

export function notify(message: string): void {
  show(message, false);
}

export function complain(what: string, error: unknown): void {
  show(failure(what, error), true);
}

onPress('notice-close', dismiss);
document.addEventListener('pointerdown', ({ target }) => {
  // An error waits for its own button, so that a stray press cannot hide it.
  if (!box.classList.contains('error') && !box.contains(target as Node)) dismiss();
});
