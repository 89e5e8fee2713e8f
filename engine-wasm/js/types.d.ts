/** What the engine calls to read and write its lines. */
interface EnginePort {
  now(): number;
  /** A line; null if there is none yet; undefined at the end of the input. */
  receive(wait: boolean): string | null | undefined;
  send(line: string): void;
  readFile(path: string): Uint8Array;
}

interface Engine {
  run(port: EnginePort): void;
}

/** The module that wasm-bindgen writes. */
interface EngineModule {
  default(): Promise<unknown>;
  initSync(options: { module: Uint8Array }): unknown;
  initThreadPool(helpers: number): Promise<void>;
  Engine: new () => Engine;
}
