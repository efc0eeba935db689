// Several drawings, none of which is ever lost: to a link, another window, or a lost connection.

import { inflateSync } from 'node:zlib';
import { host } from './support/host';
import { rockyPlot } from './support/grids';
import { expect, test } from './support/test';
import { User } from './support/user';

test('a link leaves my drawing alone, even from another window @firefox', async ({
  user,
  page,
  context,
}) => {
  await user.give('..#\n...\n');
  const link = await user.link();
  await user.type('Name of the drawing', 'Mine');
  await page.mouse.click(...(await user.locate(2, 3))(2, 1));
  const mine = '..#\n#..\n';

  const other = new User(await context.newPage());
  await other.page.goto(link);
  await expect(other.notice).toContainText('“Mine” is still under Drawings');
  expect(await other.plot()).toBe('..#\n...\n');
  await page.reload();
  expect(await user.plot()).toBe(mine);

  // Both windows now show one drawing, and neither overwrites the other's change.
  await other.show('Mine');
  await other.page.mouse.click(...(await other.locate(2, 3))(1, 1));
  await expect.poll(() => user.saveDrawing()).toBe('#.#\n#..\n');
  await user.type('Columns', '4');
  await expect(other.field('Columns')).toHaveValue('4');
  expect(await other.saveDrawing()).toBe('#.#.\n#...\n');
});

/** The window hears nothing of the others, like one that the browser has put to sleep. */
function deafen(): void {
  Object.defineProperty(BroadcastChannel.prototype, 'onmessage', { set: () => undefined });
}

test('a stale window costs no later work @firefox', async ({ user, page }) => {
  await user.give('...\n');
  const stale = await user.window(deafen);
  await user.type('Columns', '5');
  await expect(user.verdict).toContainText('3 sugar cane');
  await stale.type('Rows', '2');
  await expect(stale.notice).toContainText('Another window has changed this drawing too');
  await page.reload();
  expect(await user.saveDrawing()).toBe('.....\n');
  await user.show('Pasted plot 2');
  expect(await user.saveDrawing()).toBe('...\n...\n');

  // Nor does its Delete, and Restore brings back the latest version.
  await user.type('Rows', '1');
  await expect(user.verdict).toContainText('2 sugar cane');
  await stale.press('Drawings');
  await stale.press('Delete Pasted plot 2');
  await expect(user.field('Name of the drawing')).not.toHaveValue('Pasted plot 2');
  await stale.press('Restore Pasted plot 2');
  await stale.press('Close');
  await stale.show('Pasted plot 2');
  expect(await stale.saveDrawing()).toBe('...\n');
});

test('what a closing window could not save is kept beside later work', async ({ user, page }) => {
  await user.give('...\n');
  const closing = await user.window(deafen);
  await user.type('Columns', '5');
  await expect(user.verdict).toContainText('3 sugar cane');
  await closing.field('Rows').evaluate((rows: HTMLInputElement) => {
    IDBDatabase.prototype.transaction = (): never => {
      throw new Error('the page is closing');
    };
    rows.value = '2';
    rows.dispatchEvent(new Event('input', { bubbles: true }));
  });
  await closing.page.goto('about:blank');
  await page.reload();
  expect(await user.saveDrawing()).toBe('.....\n');
  await user.show('Pasted plot copy');
  expect(await user.saveDrawing()).toBe('...\n...\n');
});

test('a deleted drawing can be restored on a later visit, or erased', async ({ user, page }) => {
  await user.press('Drawings');
  await user.press('Copy Riverbank');
  await user.clear(2, 2);
  await user.press('Drawings');
  for (const name of ['Delete Riverbank copy', 'Delete Riverbank']) await user.press(name);
  await page.reload();
  await user.press('Drawings');
  await user.press('Restore Riverbank copy');
  page.once('dialog', (dialog) => void dialog.accept());
  await user.press('Erase Riverbank');
  await expect(page.getByRole('dialog').getByRole('heading', { name: 'Deleted' })).toBeHidden();
  await user.press('Close');
  await user.show('Riverbank copy');
  expect(await user.plot()).toBe('..\n..\n');
});

test('the better answer of two windows is kept, through edits too', async ({ user, page }) => {
  const plot = rockyPlot(60, 60, 0.05);
  await page.getByLabel('Search for at most').selectOption('No limit');
  await user.give(plot);
  await user.press('Stop');
  await expect(user.badge).toHaveText('Stopped');
  const [stale, first] = [await user.window(deafen), await user.figure('best')];
  await user.press('Search longer');
  await expect.poll(() => user.figure('best')).toBeGreaterThan(first + 5);
  await user.press('Stop');
  const best = await user.figure('best');
  await page.reload();
  await expect(user.badge).toHaveText('Stopped');
  await stale.page.locator('#search').evaluate((search: HTMLElement) => {
    for (let press = 0; press < 2; press++) search.click();
  });
  await expect.poll(() => stale.figure('best')).toBe(best);

  await user.type('Water stock', '1');
  await expect(user.verdict).toContainText('4 sugar cane');
  await page.reload();
  await user.type('Water stock', '');
  await expect(user.badge).toHaveText('Stopped');
  expect(await user.figure('best')).toBe(best);
});

test('an answer from before an edit is not printed, shared or saved', async ({ user, page }) => {
  await user.give('...\n');
  await user.proved();
  await page.evaluate(() => {
    Worker.prototype.postMessage = (): void => undefined;
  });
  await page.mouse.click(...(await user.locate(1, 3))(1, 1));
  await expect(user.verdict).toContainText('2 sugar cane');
  expect(await user.printed()).toBe('Pasted plotLooking for an answer… ');
  const packed = Buffer.from((await user.link()).split('#v3.')[1], 'base64url');
  expect(JSON.parse(inflateSync(packed).toString())).not.toHaveProperty('layout');
  await user.press('Download');
  await expect(page.getByText('There is none yet')).toBeVisible();
});

test('a drawing is saved and opened again, with its rules or without', async ({ user }) => {
  await user.tab('Paint');
  await user.give('.*?\n***\n');
  await user.type('Square width', '1');
  await user.proved();
  const [plain, whole] = [await user.saveDrawing(), await user.saveDrawing('With its rules')];
  expect(plain).toBe('.*?\n***\n');
  await user.press('Example');
  await user.give(plain, 'mine.txt');
  expect(await user.saveDrawing()).toBe(plain);
  await user.tab('Farm');
  await user.give(whole, 'mine.gridwright');
  await expect(user.field('Square width')).toHaveValue('1');
  expect(await user.saveDrawing()).toBe(plain);
});

test('a long link opens whole, and so does one that needs a change @firefox', async ({
  user,
  page,
}) => {
  const plot = rockyPlot(400, 400, 0.3);
  await user.give(plot);
  await user.type('Water stock', '-1');
  await expect(user.badge).toHaveText('Needs a change');
  const link = await user.link();
  expect(link.length).toBeGreaterThan(30_000);
  await user.press('Clear');
  await page.goto(link);
  await expect(user.notice).toContainText('still under Drawings');
  await expect(user.field('Water stock')).toHaveValue('-1');
  expect(await user.saveDrawing()).toBe(plot);
});

test('it tells of a new build, and works without its host @firefox', async ({ page }) => {
  const [{ url, renew, close }, user] = [await host(), new User(page)];
  await page.goto(url);
  await user.press('Close');
  await page.evaluate(async () => (await navigator.serviceWorker.ready).scope);
  await page.reload();
  await user.clear(7, 7);
  const news = page.getByText('A new version of this page is ready');
  await expect(news).toBeHidden();
  renew();
  await page.evaluate(() => dispatchEvent(new Event('online')));
  await expect(news).toBeVisible();
  close();
  await user.press('Reload');
  await expect(news).toBeHidden();
  await page.goto('about:blank');
  await page.goto(url);
  await expect(user.verdict).toHaveText('37 sugar cane. No layout grows more.');
  await user.type('Rows', '1');
  await expect(user.verdict).toContainText('4 sugar cane.');
});

test('a name is shown as typed, also when another window deletes its drawing', async ({ user }) => {
  const name = 'x `a` ‹tokens›';
  await user.field('Name of the drawing').fill(name);
  await user.give('..\n..\n');
  await expect(user.notice).toContainText(`“${name}” is still under Drawings`);
  await user.show(name);
  const other = await user.window();
  await other.press('Drawings');
  await other.press(`Delete ${name}`);
  await expect(user.notice).toContainText(`Another window has deleted “${name}”`);
  await user.press('Restore it');
  await expect(user.field('Name of the drawing')).toHaveValue(name);
});
