// The editor's controls: tools, modes, undo and zoom.

import type { Editor, Mode } from '../editor/editor';
import { attachKeyboard, ZOOM_STEP } from '../editor/keyboard';
import { schemeOf } from '../jobs';
import type { JobName } from '../state/sheet';
import { el, find, isTyping, onPress, swatch, whenChanged } from './dom';

export function attachToolbar(editor: Editor): void {
  attachTools(editor);
  attachUndo(editor);
  find('div', 'modes').addEventListener('change', ({ target }) => {
    editor.mode = editor.canvas.dataset.mode = (target as HTMLInputElement).value as Mode;
  });
  for (const [id, factor] of [
    ['zoom-in', ZOOM_STEP],
    ['zoom-out', 1 / ZOOM_STEP],
    ['zoom-fit', 'fit'],
  ] as const) {
    onPress(id, () => {
      editor.zoom(factor);
    });
  }
}

function attachTools(editor: Editor): void {
  const { store } = editor;
  const box = find('div', 'tools');
  const inHand: Partial<Record<JobName, string>> = {};
  const showTools = whenChanged(
    () => schemeOf(store.sheet.task),
    ({ tools }) => {
      const { job } = store.state;
      editor.tool = tools.find(({ label }) => label === inHand[job]) ?? tools[1];
      const chips = tools.map((tool, index) => {
        const radio = el('input', { type: 'radio', name: 'tool', checked: tool === editor.tool });
        radio.addEventListener('change', () => {
          [editor.tool, inHand[job]] = [tool, tool.label];
        });
        const title = index < 9 ? `${tool.label} (${index + 1})` : tool.label;
        const label = el('span', { className: tool.isObvious ? 'unseen' : '' }, tool.label);
        return el('label', { className: 'chip', title }, radio, swatch(tool.look), label);
      });
      box.replaceChildren(...chips);
    },
  );
  store.subscribe(showTools);
  attachKeyboard(editor, (index) => [...box.querySelectorAll('input')].at(index)?.click());
}

function attachUndo({ store }: Editor): void {
  const undo = onPress('undo', store.undo.bind(store));
  const redo = onPress('redo', store.redo.bind(store));
  store.subscribe(() => {
    // Not `disabled`, which would drop the keyboard's focus at the last step.
    undo.ariaDisabled = String(!store.history.canUndo);
    redo.ariaDisabled = String(!store.history.canRedo);
  });
  document.addEventListener('keydown', (event) => {
    const key = (event.ctrlKey || event.metaKey) && !isTyping(event) && event.key.toLowerCase();
    if (key !== 'z' && key !== 'y') return;
    event.preventDefault();
    if (key === 'y' || event.shiftKey) store.redo();
    else store.undo();
  });
}
