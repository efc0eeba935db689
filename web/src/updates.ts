// Keeps the page for offline use, and says when its host has a new build.

import { find, onPress } from './ui/dom';

const CHECK_MILLISECONDS = 60 * 60 * 1000;

export async function attachUpdates(workers: ServiceWorkerContainer): Promise<void> {
  const registration = await workers.register('offline.js');
  const announce = (): void => {
    find('div', 'update').hidden = false;
  };
  // The first worker of all brings the build that is on show already.
  let [isServed, isWanted] = [workers.controller !== null, false];
  const follow = (): void => {
    if (registration.waiting && registration.active) announce();
    registration.installing?.addEventListener('statechange', follow);
  };
  follow();
  registration.addEventListener('updatefound', follow);
  workers.addEventListener('controllerchange', () => {
    if (isWanted) location.reload();
    else if (isServed) announce();
    isServed = true;
  });
  onPress('update-reload', () => {
    isWanted = true;
    if (registration.waiting) registration.waiting.postMessage('take over');
    else location.reload();
  });

  // With no connection this fails, and the next chance will do.
  const check = (): void => void registration.update().catch(() => undefined);
  setInterval(check, CHECK_MILLISECONDS);
  addEventListener('online', check);
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden) check();
  });
}
