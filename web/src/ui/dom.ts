// Making and finding elements. Strings only ever become text nodes, never markup.

import { type Look, sprite } from '../editor/look';

type Tags = HTMLElementTagNameMap;

const SWATCH_PIXELS = 22;

export function el<Tag extends keyof Tags>(
  tag: Tag,
  properties: Partial<Tags[Tag]> = {},
  ...children: (Node | string)[]
): Tags[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** An element of `index.html`. */
export function find<Tag extends keyof Tags>(tag: Tag, id: string): Tags[Tag] {
  const element = document.querySelector<Tags[Tag]>(`${tag}#${id}`);
  if (!element) throw new Error(`the page has no ${tag} named ${id}`);
  return element;
}

export function onPress(id: string, action: () => void): HTMLButtonElement {
  const button = find('button', id);
  button.addEventListener('click', action);
  return button;
}

/** One cell, as a small picture beside its label. */
export function swatch(look: Look): HTMLCanvasElement {
  const canvas = sprite(look, Math.round(SWATCH_PIXELS * devicePixelRatio));
  return Object.assign(canvas, { className: 'swatch', ariaHidden: 'true' });
}

/** A listener that runs `action` only when `key` gives something else than the last time. */
export function whenChanged<Key>(key: () => Key, action: (key: Key) => void): () => void {
  let last: [Key] | undefined;
  return () => {
    const now = key();
    if (last && last[0] === now) return;
    last = [now];
    action(now);
  };
}

/** Whether the user's keys and clipboard belong to a field or a dialog. */
export function isTyping({ target }: Event): boolean {
  const fields = 'dialog, textarea, input:not([type=radio], [type=checkbox])';
  return target instanceof Element && target.closest(fields) !== null;
}
