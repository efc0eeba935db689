// A worker that makes the library's slow calls, one after another. Its first message is the module.

import * as wasm from '#wasm';

const calls = {
  read: wasm.read,
  write: wasm.write,
  share: wasm.share,
  unshare: wasm.unshare,
  solve: (task: wasm.Task, held: string | undefined, seconds: number): wasm.Outcome =>
    wasm.solve(task, held, seconds, (progress) => {
      reply({ progress });
    }),
};

export type Calls = typeof calls;
export interface Request {
  name: keyof Calls;
  args: unknown[];
}
export type Reply = { progress: wasm.Outcome } | { value: unknown } | { error: Error };

function reply(message: Reply): void {
  postMessage(message);
}

onmessage = ({ data }: MessageEvent<WebAssembly.Module | Request>): void => {
  if (data instanceof WebAssembly.Module) {
    wasm.initSync({ module: data });
    return;
  }
  try {
    reply({ value: Reflect.apply(calls[data.name], undefined, data.args) });
  } catch (error) {
    // Panics carry their own message, so a bare trap is an allocation that failed.
    const isTrap = error instanceof WebAssembly.RuntimeError;
    const outOfMemory = new Error('the browser ran out of memory; try a smaller grid');
    reply({ error: isTrap ? outOfMemory : (error as Error) });
  }
};
