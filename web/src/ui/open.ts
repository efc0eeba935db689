// Bringing a grid in: by dropping a file, by pasting, or through the Open dialog.

import { decode, kinds, type Source } from '#wasm';
import { jobs, taskFor } from '../jobs';
import { figure } from '../jobs/words';
import { callOnce } from '../library/engine';
import { catalog } from '../library/module';
import { edited } from '../state/sheet';
import type { Store } from '../state/store';
import { find, isTyping, onPress } from './dom';
import { numberIn } from './fields';
import { failure, sentence, showMessage } from './messages';
import { complain, notify } from './notice';

type Reading = Pick<Source, 'invert' | 'cellSize' | 'layer'>;

async function sourceOf(input: File | string): Promise<Source> {
  if (typeof input === 'string') return { bytes: new TextEncoder().encode(input) };
  if (input.size > catalog.mostFileBytes) {
    const limit = figure(catalog.mostFileBytes);
    throw new Error(`${input.name} is over the limit of ${limit} bytes; save a smaller part of it`);
  }
  return { bytes: new Uint8Array(await input.arrayBuffer()), name: input.name };
}

function openRules(store: Store, bytes: Uint8Array, name: string): void {
  const settings = { job: 'farm' as const, items: [], rules: decode(bytes) };
  try {
    kinds(settings);
  } catch (cause) {
    throw new Error(`${name}: ${(cause as Error).message}`, { cause });
  }
  store.open(edited(store.state.sheets.farm, { settings }));
  notify(`Took the farm’s rules from ${name}.`);
}

/** Changes nothing unless all of the input can be read. */
async function open(store: Store, input: File | string, reading: Reading = {}): Promise<void> {
  const { settings } = store.sheet.task;
  const source = { ...(await sourceOf(input)), ...reading };
  const name = source.name ?? 'the pasted text';
  if (name.toLowerCase().endsWith('.toml')) {
    openRules(store, source.bytes, name);
    return;
  }
  const { drawing, notes, isTerrain } = await callOnce('read', settings, source);
  const task = taskFor(drawing, settings);
  store.open({ task, terrain: isTerrain ? { ...source, settings } : undefined });
  notify(
    [`read ${drawing.rows} × ${drawing.cols} cells from ${name}`, ...notes].map(sentence).join(' '),
  );
}

export function attachOpen(store: Store): void {
  const take = (data: DataTransfer | null): void => {
    const input = data?.files.item(0) ?? data?.getData('text/plain');
    if (!input) return;
    find('dialog', 'open-dialog').close();
    open(store, input).catch((error: unknown) => {
      complain('Nothing was opened', error);
    });
  };
  document.addEventListener('paste', (event) => {
    if (!isTyping(event)) take(event.clipboardData);
  });
  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    document.addEventListener(type, (event) => {
      if (isTyping(event) && !event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      document.body.classList.toggle('dropping', type === 'dragover');
      if (type === 'drop') take(event.dataTransfer);
    });
  }
  attachDialog(store);
}

function attachDialog(store: Store): void {
  const [dialog, form] = [find('dialog', 'open-dialog'), find('form', 'open-form')];
  const [file, text] = [find('input', 'open-file'), find('textarea', 'open-text')];
  const fault = find('p', 'open-fault');
  onPress('open', () => {
    form.reset();
    fault.textContent = '';
    find('h2', 'open-title').textContent = `Open a ${jobs[store.state.job].noun}`;
    dialog.showModal();
  });
  // Whichever of the two was given last is the one that is meant.
  file.addEventListener('change', () => (text.value = ''));
  text.addEventListener('input', () => (file.value = ''));
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    const reading = {
      invert: find('input', 'open-invert').checked,
      cellSize: numberIn(find('input', 'open-cell-size')),
      layer: numberIn(find('input', 'open-layer')),
    };
    open(store, file.files?.item(0) ?? text.value, reading).then(
      () => {
        dialog.close();
      },
      (error: unknown) => {
        showMessage(fault, failure('Nothing was opened', error));
      },
    );
  });
}
