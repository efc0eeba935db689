// Loads the WebAssembly module once. The page's own thread makes only instant calls into it.

import init, { catalog as readCatalog } from '#wasm';
import url from '../../generated/gridwright_bg.wasm?url';

async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the solver could not be fetched (${response.statusText})`);
  // Streaming would need the host to know the file's MIME type.
  return WebAssembly.compile(await response.arrayBuffer());
}

/** Workers start from this, with nothing more to fetch or compile. */
export const compiled = await compile();
await init({ module_or_path: compiled });

export const catalog = readCatalog();
