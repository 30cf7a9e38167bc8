// The parts of Emscripten's runtime that Weft's JavaScript uses, for the type checker.

interface EmscriptenModule {
  canvas: HTMLCanvasElement;
  arguments?: string[];
  wasmBinary?: ArrayBuffer;
  preRun: (() => void)[];
  getPreloadedPackage?(): ArrayBuffer;
  onRuntimeInitialized(): void;
  onAbort(cause: unknown): void;
  onExit(status: number): void;
  print?(line: string): void;
  printErr(line: string): void;
  dynCall_vp?(callback: number, argument: number): void;
  SDL2?: { audioContext?: AudioContext };
}

interface FileNode {
  isDurable?: boolean; // storage.js adds this
}

declare const FS: {
  ErrnoError: new (errno: number) => Error;
  analyzePath(path: string): { exists: boolean };
  chdir(path: string): void;
  getStream(descriptor: number): { node: FileNode };
  lookupPath(path: string): { node: FileNode };
  mkdirTree(path: string): void;
  readFile(path: string): Uint8Array<ArrayBuffer>;
  rename(from: string, to: string): void;
  symlink(target: string, path: string): void;
  writeFile(path: string, bytes: Uint8Array): void;
};

declare const GL: {
  createContext(canvas: HTMLCanvasElement, attributes: object): number;
  deleteContext(handle: number): void;
  getContext(handle: number): { GLctx: WebGL2RenderingContext; wasRestored?: boolean };
  makeContextCurrent(handle: number): void;
};

declare const Asyncify: {
  handleSleep(start: (wake: () => void) => void): void;
  whenDone(): Promise<number>;
};

declare const LibraryManager: { library: object };
declare const PATH_FS: { resolve(path: string): string };
declare const wasmTable: WebAssembly.Table;

declare function UTF8ToString(address: number): string;
declare function addOnInit(callback: () => void): void;
declare function exit(status: number): never;
declare function handleException(error: unknown): void;
declare function mergeInto(library: object, additions: object): void;
