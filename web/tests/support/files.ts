// Files to open: the project's examples, and terrain that is made up here.

import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { crc32, deflateSync, gzipSync } from 'node:zlib';

export function examplePath(name: string): string {
  return fileURLToPath(new URL(`../../../examples/${name}`, import.meta.url));
}

export function example(name: string): string {
  return readFileSync(examplePath(name), 'utf8');
}

const BLOCKS = { d: 'dirt', s: 'sand', g: 'gold_block', a: 'air' };
const [SHORT, INT, BYTES, COMPOUND, INTS] = [2, 3, 7, 10, 11];

function number(value: number, width: number): Buffer {
  const bytes = Buffer.alloc(width);
  bytes.writeIntBE(value, 0, width);
  return bytes;
}

function tag(kind: number, name: string, ...parts: Buffer[]): Buffer {
  const end = Buffer.alloc(kind === COMPOUND ? 1 : 0);
  return Buffer.concat([Buffer.of(kind), number(name.length, 2), Buffer.from(name), ...parts, end]);
}

/** A Sponge schematic of dirt (`d`), sand (`s`), gold (`g`) and air (`a`), from its lowest layer up. */
export function schematic(layers: string[][], corner = [0, 0, 0]): Buffer {
  const [rows] = layers;
  const letters = layers.flat().join('') + 'a'.repeat(rows.join('').length);
  const blocks = Buffer.from(
    letters.split('').map((letter) => Object.keys(BLOCKS).indexOf(letter)),
  );
  const palette = Object.values(BLOCKS).map((name, at) =>
    tag(INT, `minecraft:${name}`, number(at, 4)),
  );
  const sizes = { Width: rows[0].length, Height: layers.length + 1, Length: rows.length };
  const parts = [
    tag(INT, 'Version', number(2, 4)),
    tag(INT, 'DataVersion', number(3465, 4)),
    ...Object.entries(sizes).map(([name, size]) => tag(SHORT, name, number(size, 2))),
    tag(INTS, 'Offset', ...[3, ...corner].map((value) => number(value, 4))),
    tag(COMPOUND, 'Palette', ...palette),
    tag(BYTES, 'BlockData', number(blocks.length, 4), blocks),
  ];
  return gzipSync(tag(COMPOUND, 'Schematic', ...parts));
}

/** Terraces at x 100, y 64, z -20. The higher ones are of sand, on which wheat does not grow. */
export const HILL = schematic(
  [
    ['gddddd', 'dddddd', 'dddddd', 'dddddd', 'dddddd'],
    ['aassss', 'aassss', 'aassss', 'aassss', 'aassss'],
    ['aaaaas', 'aaaaas', 'aaaaas', 'aaaaaa', 'aaaaaa'],
  ],
  [100, 64, -20],
);

/** A PNG with a pixel for each letter, in that letter's `rrggbb`. */
export function png(rows: string[], colors: Record<string, string>): Buffer {
  const chunk = (kind: string, ...parts: Buffer[]): Buffer => {
    const body = Buffer.concat([Buffer.from(kind), ...parts]);
    return Buffer.concat([number(body.length - 4, 4), body, number(crc32(body) | 0, 4)]);
  };
  const pixels = rows.map((row) => `00${row.replaceAll(/./g, (letter) => colors[letter])}`);
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', number(rows[0].length, 4), number(rows.length, 4), Buffer.of(8, 2, 0, 0, 0)),
    chunk('IDAT', deflateSync(Buffer.from(pixels.join(''), 'hex'))),
    chunk('IEND'),
  ]);
}

const tile = (x: number): string =>
  `<item><key><Vector2><X>${x}</X><Y>10</Y></Vector2></key><value><TerrainFeature xsi:type="HoeDirt"><crop><dead>false</dead></crop></TerrainFeature></value></item>`;
const slot = (id: number, stack: number): string =>
  `<Item xsi:type="Object"><parentSheetIndex>${id}</parentSheetIndex><stack>${stack}</stack></Item>`;

/** A save with three crops in its greenhouse, a quality sprinkler, and two bars each of copper and iron. */
export const GROWN_SAVE = `<?xml version="1.0" encoding="utf-8"?>
<SaveGame xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
<player><items>${slot(621, 1)}${slot(334, 2)}${slot(335, 2)}</items></player>
<locations><GameLocation><name>Farm</name></GameLocation>
<GameLocation><name>Greenhouse</name><terrainFeatures>${[4, 9, 15].map(tile).join('')}</terrainFeatures></GameLocation>
</locations><whichFarm>0</whichFarm></SaveGame>`;
