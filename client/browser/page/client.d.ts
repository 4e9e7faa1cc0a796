// What the page uses of client.js, which Emscripten writes.
export interface Client {
  HEAPU8: Uint8Array;
  FS: {
    mkdirTree(path: string): void;
    readFile(path: string): Uint8Array;
    writeFile(path: string, bytes: Uint8Array): void;
    analyzePath(path: string): { exists: boolean };
  };
  callMain(): number;
  _mastaba_font(): number;
  _mastaba_font_bytes(): number;
  _mastaba_frame(isSeen: number): number;
  _mastaba_save(): void;
  _mastaba_snapshot_tick(): number;
  _mastaba_touch(position: number, travel: number): void;
  _mastaba_type(letter: number): void;
  _mastaba_watch(): void;
}

export default function createClient(options: object): Promise<Client>;
