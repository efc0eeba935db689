// Saving the answer on show, in any format that can hold it.

import { callOnce } from '../library/engine';
import { currentResult } from '../state/sheet';
import type { Store } from '../state/store';
import { el, find, onPress } from './dom';
import { showMessage } from './messages';
import { complain } from './notice';

/** What each format is good for. The library says which there are. */
const USES: Partial<Record<string, string>> = {
  txt: 'Plain text',
  csv: 'Spreadsheet',
  tsv: 'Spreadsheet, with tabs',
  json: 'Data for programs',
  png: 'Picture to build from',
  svg: 'Drawing to print',
  schem: 'WorldEdit schematic',
  litematic: 'Litematica schematic',
};
/** How long the browser may take to start saving. */
const URL_MILLISECONDS = 60_000;

async function download(store: Store, extension: string): Promise<void> {
  const { task, terrain } = store.sheet;
  const outcome = currentResult(store.sheet)?.outcome;
  if (!outcome) throw new Error('there is no answer yet');
  const name = `${task.settings.job}-${task.drawing.rows}x${task.drawing.cols}.${extension}`;
  const bytes = await callOnce('write', task, outcome.verdict, outcome.layout, terrain, name);
  const href = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>]));
  el('a', { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, URL_MILLISECONDS);
}

export function attachDownload(store: Store): void {
  const dialog = find('dialog', 'download-dialog');
  const button = (extension: string): HTMLButtonElement => {
    const label = [el('code', {}, `.${extension}`), ' ', USES[extension] ?? ''];
    const onclick = (): void => {
      dialog.close();
      download(store, extension).catch((error: unknown) => {
        complain('Nothing was saved', error);
      });
    };
    return el('button', { type: 'button', onclick }, ...label);
  };
  onPress('download', () => {
    const outcome = currentResult(store.sheet)?.outcome;
    if (!outcome) {
      complain('Nothing can be saved', 'there is no answer yet');
      return;
    }
    showMessage(find('p', 'download-summary'), outcome.summary);
    find('p', 'download-terrain').hidden = !store.sheet.terrain;
    find('div', 'formats').replaceChildren(...outcome.formats.map(button));
    dialog.showModal();
  });
}
