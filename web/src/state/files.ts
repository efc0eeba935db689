// Sorts files that were given together: the one to open, and those that go with it.

import { decode, type Source } from '#wasm';
import { figure, verbatim } from '../jobs/words';
import { catalog } from '../library/module';
import type { Form } from './form';
import { rulesIn } from './reading';
import type { JobName } from './sheet';

/** So many bytes tell what kind of file it is. */
const START_BYTES = 4096;
/** What lies beside a save or a map, and is never the file that is meant. */
const BESIDE = /^SaveGameInfo|_old$|\.(tsx|tx)$/i;

export interface Given {
  /** A grid or a link. */
  source?: Source;
  rules?: { name: string; job: JobName; form: Form };
}

export function startOf({ bytes }: Source): string {
  return decode(bytes.subarray(0, START_BYTES));
}

async function sourceOf(file: File): Promise<Source> {
  if (file.size > catalog.mostFileBytes) {
    const limit = figure(catalog.mostFileBytes);
    throw new Error(
      `${verbatim(file.name)} is over the limit of ${limit} bytes; save a smaller part of it`,
    );
  }
  return { bytes: new Uint8Array(await file.arrayBuffer()), name: file.name };
}

/** The game names a save after the farm, and before version 1.5.5 after the farmer. */
function refuseSummary(source: Source): void {
  if (!/^\s*(<\?xml[^>]*>)?\s*<Farmer\b/.test(startOf(source))) return;
  const text = decode(source.bytes);
  const names = [/<farmName>([^<]+)/, /<name>([^<]+)/].flatMap((pattern) => {
    const name = pattern.exec(text)?.[1].replaceAll(/&\w+;|[^\p{L}\p{N}]/gu, '');
    return name ? `\`${name.slice(0, 40)}_123456789\`` : [];
  });
  const like = names.length > 0 ? `, such as ${names.join(' or ')} with other digits` : '';
  throw new Error(
    `\`SaveGameInfo\` holds no farm; choose the larger file beside it, which is named like its folder${like}`,
  );
}

export async function sorted(input: File[] | string): Promise<Given> {
  const all: Source[] =
    typeof input === 'string'
      ? [{ bytes: new TextEncoder().encode(input) }]
      : await Promise.all(input.map(sourceOf));
  const [given, grids]: [Given, Source[]] = [{}, []];
  for (const source of all) {
    const [job, form] = rulesIn(source, startOf(source)) ?? [];
    if (job && form && !given.rules)
      given.rules = { name: source.name ?? 'pasted rules', job, form };
    else grids.push(source);
  }
  const maps = grids.filter(({ name = '' }) => /\.tmx$/i.test(name));
  const meant = maps.length > 0 ? maps : grids.filter(({ name = '' }) => !BESIDE.test(name));
  if (meant.length > 1) {
    throw new Error(
      `${verbatim(meant.map(({ name }) => name).join(' and '))} are separate drawings; open one at a time`,
    );
  }
  const source = meant.at(0) ?? grids.at(0);
  if (source) refuseSummary(source);
  const siblings = grids.filter(({ name = '' }) => /\.(tsx|tx)$/i.test(name));
  return { ...given, source: source && { ...source, siblings } };
}
