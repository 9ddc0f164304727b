interface Window {
  notify(title: string, body: string): Promise<void>;
  keepAwake(isWanted: boolean): void;
  wantsNotifications(): boolean | undefined;
  chooseNotifications(areWanted: boolean): Promise<void>;
  reportCrash(cause: string): void;
  currentLanguage(): string;
  rememberLanguage(tag: string): void;
  fetchTexts(tag: string): Promise<void>;
  fetchedTexts(tag: string): string | undefined;
  prefetchProgram(name: string): void;
  startWorker(): Worker;
  convertTable(file: File, maxBytes: number): Promise<File | string>;
}

// In offline-files.js, which scripts/finish-build writes for the service worker.
declare const BUILD: string;
/** The name of each page's wasm, by the page's address. */
declare const LANGUAGES: string[];
declare const PUZZLE_SET: string[];
declare const PROGRAMS: Record<string, string>;
declare const SHARED: string[];

// Made by wasm-bindgen, for the workers.
declare const wasm_bindgen: {
  (options: { module_or_path: string }): Promise<unknown>;
  answer(request: string): void;
  missing_weights(request: string): string | undefined;
  add_weights(request: string, file: Uint8Array): void;
  convert(file: Uint8Array, maxBytes: number): { table: Uint8Array<ArrayBuffer>; sheet?: string };
};
