// Puts the page together.

import { Editor } from './editor/editor';
import { attachPointer } from './editor/pointer';
import { exampleOf } from './jobs';
import { Solving } from './state/solving';
import { keepSaved, load } from './state/storage';
import { Store } from './state/store';
import { find, onPress } from './ui/dom';
import { attachDownload } from './ui/download';
import { complain } from './ui/notice';
import { attachOpen } from './ui/open';
import { attachResult } from './ui/result';
import { attachShare, openLink } from './ui/share';
import { attachSize } from './ui/size';
import { attachTabs } from './ui/tabs';
import { attachToolbar } from './ui/toolbar';

export async function start(): Promise<void> {
  const sheets = {
    farm: exampleOf('farm'),
    unmatch: exampleOf('unmatch'),
    paint: exampleOf('paint'),
  };
  const timeLimit = Number(find('select', 'time-limit').value);
  const store = new Store(await load({ job: 'farm', timeLimit, sheets }));
  keepSaved(store, () => {
    complain(
      'A reload will lose this drawing',
      'the browser does not let the page store it; share or download it',
    );
  });
  await openLink(store);

  const editor = new Editor(find('canvas', 'grid'), find('p', 'readout'), store);
  attachPointer(editor);
  attachToolbar(editor);
  attachTabs(store);
  attachSize(store);
  attachResult(store, new Solving(store));
  attachOpen(store);
  attachDownload(store);
  attachShare(store);
  onPress('help', () => {
    find('dialog', 'help-dialog').showModal();
  });
}
