// What earlier releases stored in the browser or linked. The fixtures are their own, and are never made again.

import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { expect, test } from './support/test';
import { User } from './support/user';

interface Storage {
  localStorage: { name: string; value: string }[];
  indexedDB: {
    stores: { records: { key: string; value?: unknown; valueEncoded?: unknown }[] }[];
  }[];
}

interface Stored {
  /** What each tab showed. */
  tabs: Record<string, { answer: Record<string, unknown> }>;
  storage: Storage;
}

/** Runs in the browser. A list is an object after `o`, or an array after `a`; `ref` counts those. */
async function restore({ localStorage: texts, indexedDB: [{ stores }] }: Storage): Promise<void> {
  const decoded = (value: unknown, seen: unknown[]): unknown => {
    if (Array.isArray(value)) {
      const [kind, ...parts] = value as unknown[];
      const made = kind === 'a' ? [] : {};
      seen.push(made);
      const all = parts.map((part) => decoded(part, seen));
      const pairs = all.flatMap((key, at) => (at % 2 ? [] : [[String(key), all[at + 1]] as const]));
      return Object.assign(made, kind === 'a' ? all : Object.fromEntries(pairs));
    }
    if (typeof value !== 'object') return value;
    const { ref, ta } = value as { ref?: number; ta?: { b: string; k: string } };
    if (!ta) return ref === undefined ? undefined : seen[ref - 1];
    const bytes = Uint8Array.from(atob(ta.b), (byte) => byte.charCodeAt(0));
    return ta.k === 'i32' ? new Int32Array(bytes.buffer) : bytes;
  };
  for (const { name, value } of texts) localStorage.setItem(name, value);
  const opening = indexedDB.open('gridwright-1');
  opening.onupgradeneeded = (): void => {
    const table = opening.result.createObjectStore('state');
    for (const { key, value, valueEncoded } of stores[0].records)
      table.put(value ?? decoded(valueEncoded, []), key);
  };
  await new Promise((resolve) => (opening.onsuccess = resolve));
}

/** Strokes of one color now come in the order to draw them. */
function unordered(answer: Record<string, unknown>): Record<string, unknown> {
  const strokes = (answer.strokes ?? []) as object[];
  return { ...answer, strokes: strokes.map((stroke) => JSON.stringify(stroke)).sort() };
}

for (const name of ['tabs', 'stopped', 'terrain', 'unsaved']) {
  test(`the state “${name}” of 0.1.0 opens whole`, async ({ page, address }) => {
    const path = new URL(`fixtures/stored-v1-${name}.json`, import.meta.url);
    const { tabs, storage } = JSON.parse(readFileSync(path, 'utf8')) as Stored;
    const user = new User(page);
    await page.goto(`${address}icon.svg`);
    await page.evaluate(restore, storage);
    await page.goto(address);
    // The second time, it comes from the converted store.
    for (let visit = 0; visit < 2; visit++) {
      for (const [tab, { answer }] of Object.entries(tabs)) {
        await user.tab(tab);
        await expect(user.badge).toContainText(/Proved|Stopped/);
        expect(unordered({ ...(await user.json()) })).toMatchObject(unordered(answer));
      }
      await page.reload();
    }
    if (name === 'terrain') {
      await user.press('Download');
      await expect(page.getByText('Schematics keep the terrain')).toBeVisible();
    }
  });
}

interface Release {
  drawings: { name: string; cells: string; answer?: object; fragment: string }[];
  records: Record<string, { name?: string; form?: object }>;
}

const RELEASE = JSON.parse(
  readFileSync(new URL('fixtures/release-0.1.1.json', import.meta.url), 'utf8'),
) as Release;

async function expectDrawing(
  user: User,
  { name, cells, answer }: Release['drawings'][0],
): Promise<void> {
  await expect(user.field('Name of the drawing')).toHaveValue(name);
  expect(await user.saveDrawing(), name).toBe(cells);
  if (answer) expect(await user.json(), name).toMatchObject({ ...answer });
  else await expect(user.field('Water stock')).toHaveValue('-1');
}

/** Opens the page on a store of 0.1.1. */
async function openWith(page: Page, address: string, stored: object): Promise<void> {
  await page.goto(`${address}icon.svg`);
  await page.evaluate(async (json) => {
    const arrays = { Uint8Array, Int32Array };
    const records = JSON.parse(
      json,
      (_, value: { array?: 'Uint8Array'; values: number[] } | null) =>
        value?.array ? new arrays[value.array](value.values) : value,
    ) as object;
    const opening = indexedDB.open('gridwright-2');
    opening.onupgradeneeded = (): void => {
      const table = opening.result.createObjectStore('state');
      for (const [key, value] of Object.entries(records)) table.put(value, key);
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
  }, JSON.stringify(stored));
  await page.goto(address);
}

test('what 0.1.1 stored opens whole', async ({ page, address }) => {
  const user = new User(page);
  await openWith(page, address, RELEASE.records);
  await expect(user.field('Name of the drawing')).toHaveValue('Colors');
  // From here on, it comes from the converted store.
  await page.reload();
  for (const drawing of RELEASE.drawings) {
    await user.show(drawing.name);
    await expectDrawing(user, drawing);
  }
  await user.show('Stopped');
  await expect(user.badge).toHaveText('Stopped');
  expect(await user.figure('bound')).toBe(668);
  await user.show('Cropped');
  await user.type('Rows', '4');
  expect(await user.saveDrawing()).toMatch(/\n#####\n$/);
  await user.show('Hill');
  await user.press('Download');
  await expect(page.getByText('Schematics keep the terrain')).toBeVisible();
});

test('a pin of a kind that 0.1.1 had not ticked stays owned', async ({ page, address }) => {
  const [[key, sheet]] = Object.entries(RELEASE.records).filter(
    ([, { name }]) => name === 'Pinned',
  );
  const form = {
    ...sheet.form,
    ...{ 'item:quality-sprinkler': '', 'stock:quality-sprinkler': '', 'item:sprinkler': 'on' },
    ...{ 'have:copper-bar': '1', 'have:iron-bar': '1' },
  };
  await openWith(page, address, { [key]: { ...sheet, form }, recent: [key.split('/')[1]] });
  const user = new User(page);
  // The pin in the corner waters 3 crops, and the one crafted sprinkler 4.
  await expect(user.verdict).toContainText('7 crops.');
  expect((await user.json()).grid?.[0]).toMatch(/^Q/);
});

test('what 0.1.1 linked opens whole', async ({ user, page, address }) => {
  for (const drawing of RELEASE.drawings) {
    await page.goto(`${address}#${drawing.fragment}`);
    await expectDrawing(user, drawing);
  }
});
