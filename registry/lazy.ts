/** Something that loads on first use. Once it is in, everyone gets it without waiting. */
export class Lazy<Value> {
  value: Value | undefined;
  #loading: Promise<Value> | undefined;

  constructor(private readonly get: () => Promise<Value>) {}

  /** After a failure, the next call tries again. */
  load(): Promise<Value> {
    return (this.#loading ??= this.get().then(
      (value) => (this.value = value),
      (error: unknown) => {
        this.#loading = undefined;
        throw error;
      },
    ));
  }
}
