// The service worker, which lets the page work offline. The build puts `VERSION` and `FILES` first.
//
// A new version waits until the user asks for it, or every window of the old one has closed.

const PREFIX = `gridwright ${self.registration.scope} `;
const CACHE = PREFIX + VERSION;

self.addEventListener('install', (event) => {
  // The browser's own cache may hold the last version's start page.
  const requests = ['./', ...FILES].map((file) => new Request(file, { cache: 'no-cache' }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

self.addEventListener('message', () => self.skipWaiting());

self.addEventListener('activate', (event) => {
  const forget = async () => {
    const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
    // The window that asked is about to reload. Any other still loads the files of its own version.
    const windows = await self.clients.matchAll();
    if (windows.length <= 1) await Promise.all(old.map((name) => caches.delete(name)));
    await self.clients.claim();
  };
  event.waitUntil(forget());
});

self.addEventListener('fetch', (event) => {
  const { request } = event;
  const key = request.mode === 'navigate' ? request.url.replace(/index\.html\b/, '') : request;
  const kept = (cacheName) =>
    caches.match(key, { cacheName, ignoreSearch: true, ignoreVary: true });
  const answer = async () => (await kept(CACHE)) ?? (await kept()) ?? fetch(request);
  event.respondWith(answer());
});
