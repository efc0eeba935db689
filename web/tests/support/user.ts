// What a user does on the page, and what they see.

import { readFileSync } from 'node:fs';
import { expect, type Locator, type Page } from '@playwright/test';
import type { Json } from './command';

export class User {
  readonly page: Page;
  readonly grid: Locator;
  readonly verdict: Locator;
  readonly badge: Locator;
  readonly notice: Locator;
  readonly readout: Locator;

  constructor(page: Page) {
    this.page = page;
    this.grid = page.getByRole('application', { name: 'Grid' });
    this.verdict = page.locator('#verdict');
    this.badge = page.locator('#badge');
    this.notice = page.locator('#notice');
    this.readout = page.locator('#readout');
  }

  async press(name: string): Promise<void> {
    await this.page.getByRole('button', { name, exact: true }).click();
  }

  /** Picks a tool or a mode. */
  async pick(name: string): Promise<void> {
    await this.page.getByRole('radio', { name, exact: true }).check();
  }

  async tab(name: string): Promise<void> {
    await this.page.getByRole('tab', { name }).click();
  }

  async type(label: string, text: string): Promise<void> {
    const field = this.page.getByLabel(label, { exact: true });
    await field.fill(text);
    await field.blur();
  }

  async proved(): Promise<void> {
    await expect(this.badge).toContainText('Proved');
  }

  /** Starts from an empty grid of this size. */
  async clear(rows: number, cols: number): Promise<void> {
    await this.type('Rows', String(rows));
    await this.type('Columns', String(cols));
    await this.press('Clear');
  }

  /** Pastes text or drops a file, and waits for the page to say how that went. */
  async give(contents: string | Buffer, name?: string): Promise<void> {
    if (await this.notice.isVisible()) await this.press('Dismiss');
    const bytes = Buffer.from(contents).toString('latin1');
    await this.page.evaluate(
      ({ bytes, name }) => {
        const [data, file] = [
          new DataTransfer(),
          Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)),
        ];
        if (name) data.items.add(new File([file], name));
        else data.setData('text/plain', bytes);
        const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
        document.body.dispatchEvent(
          name ? new DragEvent('drop', init) : new ClipboardEvent('paste', init),
        );
      },
      { bytes, name },
    );
    await expect(this.notice).toBeVisible();
  }

  /** Saves the answer, and returns the file's path. */
  async save(extension: string, path?: string): Promise<string> {
    await this.press('Download');
    const saving = this.page.waitForEvent('download');
    await this.page.getByRole('button', { name: new RegExp(`^\\.${extension} `) }).click();
    const download = await saving;
    if (path) await download.saveAs(path);
    return path ?? download.path();
  }

  async json(): Promise<Json> {
    return JSON.parse(readFileSync(await this.save('json'), 'utf8')) as Json;
  }

  /** The plot under a farm's answer. */
  async plot(): Promise<string> {
    await this.proved();
    return readFileSync(await this.save('txt'), 'utf8').replaceAll(/[OX]/g, '.');
  }

  async link(): Promise<string> {
    await this.press('Share');
    const field = this.page.getByRole('textbox', { name: 'This link holds' });
    await expect(field).toBeVisible();
    const link = await field.inputValue();
    await this.press('Close');
    return link;
  }

  /** Finds where cells lie on the screen, counted from 1, by the opaque square that is drawn. */
  async locate(
    rows: number,
    cols: number,
  ): Promise<(row: number, col: number) => [number, number]> {
    await this.grid.scrollIntoViewIfNeeded();
    await this.page.mouse.move(0, 0);
    const { left, top, width, height } = await this.grid.evaluate(
      async (canvas: HTMLCanvasElement) => {
        await new Promise(requestAnimationFrame);
        await new Promise(requestAnimationFrame);
        const box = canvas.getBoundingClientRect();
        // The grid is centered, so it is the run of opaque pixels around the middle of each axis.
        const extent = (x: number, y: number, width: number, height: number): [number, number] => {
          const pixels = canvas.getContext('2d')?.getImageData(x, y, width, height).data ?? [];
          const alphas = Array.from(pixels).filter((_, index) => index % 4 === 3);
          const middle = alphas.length >> 1;
          const start = alphas.lastIndexOf(0, middle) + 1;
          return [start / devicePixelRatio, (alphas.indexOf(0, middle) - start) / devicePixelRatio];
        };
        const [left, width] = extent(0, canvas.height >> 1, canvas.width, 1);
        const [top, height] = extent(canvas.width >> 1, 0, 1, canvas.height);
        return { left: box.left + left, top: box.top + top, width, height };
      },
    );
    return (row, col) => [left + ((col - 0.5) * width) / cols, top + ((row - 0.5) * height) / rows];
  }

  async drag(from: [number, number], to: [number, number]): Promise<void> {
    const { mouse } = this.page;
    await mouse.move(...from);
    await mouse.down();
    await mouse.move(...to);
    await mouse.up();
  }
}
