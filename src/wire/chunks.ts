/** Anything that yields chunks: a response, a web stream or an async iterable. */
export type Chunked<Chunk> = Response | ReadableStream<Chunk> | AsyncIterable<Chunk>;

export interface Chunks<Chunk> {
  /** The next chunk, with bytes as text. Nothing at the end. */
  next(): Promise<Exclude<Chunk, Uint8Array> | string | undefined>;
  /** Also ends a `next()` that is waiting on a web stream, which returning from a generator would not. */
  cancel(): void;
}

export function chunksOf<Chunk>(source: Chunked<Chunk>): Chunks<Chunk> {
  const body = 'ok' in source ? (source.body ?? new Blob().stream()) : source;
  const reader = 'getReader' in body ? body.getReader() : undefined;
  const iterator = reader ? undefined : (body as AsyncIterable<Chunk>)[Symbol.asyncIterator]();
  const decoder = new TextDecoder();
  return {
    async next() {
      const { done, value } = await (reader ? reader.read() : iterator!.next());
      if (done) return decoder.decode() || undefined;
      return ArrayBuffer.isView(value)
        ? decoder.decode(value, { stream: true })
        : ((value ?? '') as Exclude<Chunk, Uint8Array>);
    },
    cancel: () => void Promise.resolve(reader ? reader.cancel() : iterator!.return?.()).catch(() => {}),
  };
}
