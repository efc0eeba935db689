// JSON in zlib, in URL-safe Base64 without padding.

/** The most JSON that a text may unpack to. */
const UNPACKED_BYTES = 1 << 28;

export function base64Of(bytes: Uint8Array): string {
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export function bytesIn(base64: string): Uint8Array<ArrayBuffer> {
  const binary = atob(base64.replaceAll('-', '+').replaceAll('_', '/'));
  return Uint8Array.from(binary, (byte) => byte.charCodeAt(0));
}

export async function packed(value: unknown): Promise<string> {
  const json = new Blob([JSON.stringify(value)]).stream();
  const zlib = new Response(json.pipeThrough(new CompressionStream('deflate')));
  return base64Of(new Uint8Array(await zlib.arrayBuffer()));
}

export async function unpacked(text: string): Promise<unknown> {
  let size = 0;
  const limited = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream): void {
      if ((size += chunk.length) > UNPACKED_BYTES) throw new Error('it unpacks to too much');
      stream.enqueue(chunk);
    },
  });
  const bytes = new Blob([bytesIn(text)]).stream();
  return new Response(
    bytes.pipeThrough(new DecompressionStream('deflate')).pipeThrough(limited),
  ).json();
}
