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

export function button(label: string, onclick: () => void): HTMLButtonElement {
  return el('button', { type: 'button', onclick }, label);
}

/** The field that has the user's keys and clipboard, if any. */
export function fieldOf({ target }: Event): Element | null {
  const fields = 'textarea, input:not([type=radio], [type=checkbox], [type=file])';
  return target instanceof Element ? target.closest(fields) : null;
}

export function closeDialogs(): void {
  for (const dialog of document.querySelectorAll('dialog')) dialog.close();
}

/** Replaces what an element holds. The focus goes to what takes its place, or else to the result. */
export function refill(box: HTMLElement, ...children: Node[]): void {
  const controls = (): HTMLElement[] => [
    ...box.querySelectorAll<HTMLElement>('button, input, summary'),
  ];
  const at = controls().findIndex((control) => control === document.activeElement);
  box.replaceChildren(...children);
  if (at >= 0) (controls().at(at) ?? find('section', 'result')).focus({ preventScroll: true });
}

/** Hides a button, whose focus then goes to the result. */
export function offer(button: HTMLElement, label: string | undefined): void {
  if (label === undefined && document.activeElement === button) find('section', 'result').focus();
  button.hidden = label === undefined;
  button.textContent = label ?? '';
}
