// Stopping and going on, the other cores, and a solver that fails.

import type { Page } from '@playwright/test';
import { rockyPlot } from './support/grids';
import { expect, test } from './support/test';

/** From the next load on, workers cannot start while `isBroken` is in the session's storage. */
async function breakWorkers(page: Page): Promise<void> {
  await page.addInitScript(() => {
    window.Worker = class extends Worker {
      constructor(url: string | URL, options?: WorkerOptions) {
        super(sessionStorage.getItem('isBroken') ? 'icon.svg' : url, options);
      }
    };
  });
  await page.evaluate(() => {
    sessionStorage.setItem('isBroken', 'yes');
  });
}

test('a worker that cannot start costs no answer', async ({ user, page, faults }) => {
  await user.give(rockyPlot(100, 100, 0.05));
  await expect(page.locator('#best')).toBeVisible();
  await user.press('Stop');
  const best = await user.figure('best');
  await breakWorkers(page);
  await page.reload();
  await user.press('Search longer');
  for (let visit = 0; visit < 2; visit++) {
    await expect(user.badge).toHaveText('Solver failed');
    await expect(user.verdict).toContainText(`${best.toLocaleString('en')} sugar cane`);
    if (visit === 0) await page.reload();
  }
  await page.evaluate(() => {
    sessionStorage.clear();
  });
  await user.press('Try again');
  await expect.poll(() => page.workers().length).toBeGreaterThan(0);
  await user.press('Stop');
  await expect(user.badge).toHaveText('Stopped');
  expect(await user.figure('best')).toBeGreaterThanOrEqual(best);
  // The browser reports the script that it could not load.
  expect(faults.splice(0).filter((fault) => !fault.includes('MIME type'))).toEqual([]);
});

test('a long search takes every core, and Search longer keeps the chosen limit', async ({
  user,
  page,
}) => {
  await page.addInitScript(() =>
    Object.defineProperty(navigator, 'hardwareConcurrency', { value: 3 }),
  );
  await page.reload();
  const limit = page.getByLabel('Search for at most');
  await limit.evaluate((select: HTMLSelectElement) => {
    select.add(new Option('A moment', '1.5'), 0);
  });
  await limit.selectOption('A moment');
  await user.give(rockyPlot(100, 100, 0.05));
  await expect(user.badge).toHaveText('Time is up');
  await limit.selectOption('1 minute');
  await user.press('Search longer');
  await expect(limit).toHaveValue('60');
  await expect.poll(() => page.workers().length).toBe(3);
  await user.press('Stop');
  await expect(user.badge).toHaveText('Stopped');
  await expect.poll(() => page.workers().length).toBe(0);
});

test('Stop before any answer still gives one, and the focus outlives the button', async ({
  user,
  page,
}) => {
  await user.field('Rows').evaluate((rows: HTMLInputElement) => {
    rows.value = '300';
    rows.dispatchEvent(new Event('input', { bubbles: true }));
    document.querySelector<HTMLElement>('#search')?.click();
  });
  await expect(user.badge).toHaveText('Stopped');
  await expect(user.verdict).toContainText(/^[\d,]+ sugar cane/);
  await page.getByRole('button', { name: 'Search longer' }).focus();
  await page.keyboard.press('Control+z');
  await user.proved();
  await expect(page.getByRole('region', { name: 'Result' })).toBeFocused();
  await page.locator('#list summary').focus();
  await page.keyboard.press('Control+y');
  await expect(user.verdict).toContainText(/^\d,\d+ sugar cane/);
  await expect(page.locator('#list summary')).toBeFocused();
});
