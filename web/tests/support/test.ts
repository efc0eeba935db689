// Every test starts on the solved example, and fails on any console error or request elsewhere.

import { test as base, expect } from '@playwright/test';
import { host } from './host';
import { User } from './user';

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export const test = base.extend<{ user: User }, { address: string }>({
  address: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this.
    async ({}, use): Promise<void> => {
      const { url, close } = await host();
      await use(url);
      close();
    },
    { scope: 'worker' },
  ],
  user: async ({ context, page, address }, use): Promise<void> => {
    const faults: string[] = [];
    context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    context.on('weberror', (error) => faults.push(error.error().message));
    context.on(
      'request',
      (request) => request.url().startsWith(address) || faults.push(request.url()),
    );
    const user = new User(page);
    await page.goto(address);
    await user.proved();
    await use(user);
    expect(faults).toEqual([]);
  },
});

export { expect };
