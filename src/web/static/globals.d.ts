interface Window {
  reportCrash(cause: string): void;
}

// Written into the service worker by scripts/list-offline-files.
declare const BUILD: string;
declare const FILES: string[];
