/** What the engine calls to read and write its lines. */
interface EnginePort {
  now(): number;
  /** A line; null if there is none yet; undefined at the end of the input. */
  receive(wait: boolean): string | null | undefined;
  send(line: string): void;
  readFile(path: string): Uint8Array;
}

/** What the engine calls while it serves one request of a worker. */
interface EngineHost {
  now(): number;
  isStopped(): boolean;
  sendLine(line: string): void;
  sendUpdate(update: unknown): void;
}

interface Engine {
  run(port: EnginePort): void;
  warmUp(host: EngineHost): void;
  runLines(lines: string[], host: EngineHost): void;
  ask(request: unknown, host: EngineHost): void;
}

/** The module that wasm-bindgen writes, with the sizes that scripts/build-engine.sh adds. */
interface EngineModule {
  WASM_BYTES: number;
  /** The least memory that the threaded build can start with. */
  INITIAL_PAGES: number;
  default(options: { module_or_path: BufferSource; memory?: WebAssembly.Memory }): Promise<unknown>;
  initSync(options: { module: Uint8Array }): unknown;
  initThreadPool(helpers: number): Promise<void>;
  Engine: new (threads?: number) => Engine;
}
