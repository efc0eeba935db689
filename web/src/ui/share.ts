// Making share links, and opening the one in the address.

import { callOnce } from '../library/engine';
import { layoutOf } from '../state/sheet';
import type { Store } from '../state/store';
import { find, onPress } from './dom';
import { complain, dismiss } from './notice';

/** Opens the address's fragment, if it has one. It is then removed, or a reload would undo edits. */
export async function openLink(store: Store): Promise<void> {
  const fragment = location.hash.slice(1);
  if (!fragment) return;
  try {
    const { task, layout } = await callOnce('unshare', fragment);
    store.open({ task, offered: layout });
    dismiss();
  } catch (error) {
    complain('The link was not opened', error);
  }
  history.replaceState(null, '', location.pathname + location.search);
}

export function attachShare(store: Store): void {
  const [link, status] = [find('input', 'share-link'), find('p', 'share-status')];
  const share = async (): Promise<void> => {
    const fragment = await callOnce('share', store.sheet.task, layoutOf(store.sheet));
    link.value = new URL(`#${fragment}`, location.href).href;
    status.textContent = '';
    find('dialog', 'share-dialog').showModal();
  };
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(link.value);
      status.textContent = 'Copied.';
    } catch {
      link.select();
      status.textContent = 'This browser keeps its clipboard closed. Copy the selected link.';
    }
  };
  onPress('share', () => {
    share().catch((error: unknown) => {
      complain('No link was made', error);
    });
  });
  onPress('share-copy', () => void copy());
  addEventListener('hashchange', () => void openLink(store));
}
