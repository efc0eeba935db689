// The entry point. All else waits for the WebAssembly module, which a browser may fail to load.

import { complain } from './ui/notice';
import { attachUpdates } from './updates';

import('./app')
  .then(({ start }) => start())
  .then(() => {
    document.body.classList.remove('loading');
  })
  .catch((error: unknown) => {
    complain('The page could not start', error);
  });

// Browsers allow this only on https and localhost. Without it the page works, but not offline.
if (import.meta.env.PROD && 'serviceWorker' in navigator) {
  attachUpdates(navigator.serviceWorker).catch(() => undefined);
}
