// What scripts/build-player and scripts/build-notebook-player give the bundler.

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "*.gz" {
  const base64: string;
  export default base64;
}

interface HTMLElementTagNameMap {
  "vivarium-player": import("./element.js").VivariumPlayer;
}

/** wasm-bindgen's side of each build of crates/web, and of crates/web-finder. */
declare module "build/*" {
  export function initSync(options: { module: WebAssembly.Module }): void;
  export class Player {
    constructor(bytes: Uint8Array, language: string, memoryMiB: number, screen: object);
    about(): object;
    frame(seconds: number, screen: object): { board?: { rgba: Uint8Array<ArrayBuffer> } };
    work(): boolean;
    cells(): BigInt64Array | undefined;
    free(): void;
  }
  /** Only the full build and the finder have it. */
  export class Server {
    receive(message: Uint8Array): void;
    work(): boolean;
    takeReply(): Uint8Array<ArrayBuffer> | undefined;
  }
}
