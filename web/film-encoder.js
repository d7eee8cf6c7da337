// Encodes a film with WebCodecs, in the game's Worker. crates/web/src/encoding.rs calls it, and calls
// again later whenever it has no answer yet.

/** @typedef {typeof import("./film-muxer.js")} Muxer */

/** How many frames may be waiting for the encoder. */
const QUEUE = 4;
/** A soup needs this many. A calm board takes fewer than it is allowed. */
const BITS_A_PIXEL = 0.6;
const [LEAST_BITRATE, MOST_BITRATE] = [1e6, 5e7];
const SECONDS_BETWEEN_KEY_FRAMES = 4;
/** @type {VideoColorSpaceInit} Those of the planes that it is given. */
const COLOURS = {
  primaries: "bt709",
  transfer: "iec61966-2-1",
  matrix: "bt709",
  fullRange: false,
};
/** Some of H.264's levels, each with its most macroblocks in a frame and in a second. */
const LEVELS = [
  { level: "1f", blocks: 3600, rate: 108_000 },
  { level: "2a", blocks: 8704, rate: 522_240 },
  { level: "34", blocks: 36_864, rate: 2_073_600 },
  { level: "3e", blocks: 139_264, rate: 16_711_680 },
];
/** High, Main and Constrained Baseline. */
const PROFILES = ["6400", "4d00", "42e0"];

export class FilmEncoder {
  /** Whether the last call had no answer, so that another at once would be wasted. */
  static isWaiting = false;
  /** @type {() => Promise<Muxer>} */
  static loadMuxer;

  /** The size of the encoded frames so far. */
  bytes = 0;
  /** @type {string | undefined} */
  failure;
  isUnsupported = false;

  #shape;
  /** @type {VideoEncoder | undefined} */
  #encoder;
  /** The file, once every frame that has been encoded is in it. */
  #file;
  #offered = 0;
  #encoded = 0;
  #isFinishing = false;
  /** @type {Uint8Array | undefined} */
  #finished;

  constructor(
    /** @type {string} */ extension,
    /** @type {number} */ width,
    /** @type {number} */ height,
    /** @type {number} */ framerate,
  ) {
    this.#shape = { width, height, framerate };
    this.#file = this.#start(extension === "mp4");
    this.#file.catch(this.#fail);
  }

  /** Takes the next frame, or else says that it has no room for one yet. */
  offer(/** @type {Uint8Array} */ planes) {
    const encoder = this.#encoder;
    FilmEncoder.isWaiting = !encoder || encoder.encodeQueueSize >= QUEUE;
    if (!encoder || FilmEncoder.isWaiting) return false;
    const { width, height, framerate } = this.#shape;
    try {
      const frame = new VideoFrame(planes, {
        format: "I420",
        codedWidth: width,
        codedHeight: height,
        colorSpace: COLOURS,
        timestamp: Math.round((this.#offered * 1e6) / framerate),
        duration: Math.round(1e6 / framerate),
      });
      const gap = Math.round(SECONDS_BETWEEN_KEY_FRAMES * framerate);
      encoder.encode(frame, { keyFrame: this.#offered++ % gap === 0 });
      frame.close();
    } catch (error) {
      this.#fail(error);
    }
    return true;
  }

  /** The whole file, once it is ready. */
  finish() {
    if (!this.#isFinishing) this.#finish().catch(this.#fail);
    this.#isFinishing = true;
    FilmEncoder.isWaiting = !this.#finished;
    return this.#finished;
  }

  close() {
    FilmEncoder.isWaiting = false;
    if (this.#encoder?.state === "configured") this.#encoder.close();
  }

  async #start(/** @type {boolean} */ isMp4) {
    const config = await supportedConfig(isMp4, this.#shape);
    const file = await (await FilmEncoder.loadMuxer()).startFile(isMp4, this.#shape.framerate);
    this.#encoder = new VideoEncoder({ output: this.#store, error: this.#fail });
    this.#encoder.configure(config);
    return file;
  }

  /** @type {EncodedVideoChunkOutputCallback} */
  #store = (chunk, about) => {
    this.#encoded++;
    this.bytes += chunk.byteLength;
    this.#file = this.#file.then((file) => file.add(chunk, about).then(() => file));
    this.#file.catch(this.#fail);
  };

  async #finish() {
    await this.#encoder?.flush();
    if (this.#encoded !== this.#offered) {
      throw new Error(`the browser encoded ${this.#encoded} of ${this.#offered} frames`);
    }
    this.#finished = await (await this.#file).finish();
  }

  #fail = (/** @type {unknown} */ error) => {
    if (this.failure !== undefined) return;
    this.failure = error instanceof Error ? error.message : String(error);
    this.isUnsupported = error instanceof DOMException && error.name === "NotSupportedError";
  };
}

/**
 * @param {boolean} isMp4
 * @param {{width: number, height: number, framerate: number}} shape
 */
async function supportedConfig(isMp4, shape) {
  const { width, height, framerate } = shape;
  const blocks = Math.ceil(width / 16) * Math.ceil(height / 16);
  const level = LEVELS.find((it) => blocks <= it.blocks && blocks * framerate <= it.rate)?.level;
  const codecs = isMp4 ? PROFILES.map((profile) => `avc1.${profile}${level}`) : ["vp09.00.51.08"];
  const wanted = Math.round(BITS_A_PIXEL * width * height * framerate);
  const bitrate = Math.min(Math.max(wanted, LEAST_BITRATE), MOST_BITRATE);
  for (const codec of "VideoEncoder" in globalThis ? codecs : []) {
    /** @type {VideoEncoderConfig} */
    const config = { ...shape, codec, bitrate, latencyMode: "quality" };
    if ((await VideoEncoder.isConfigSupported(config)).supported) return config;
  }
  throw new DOMException("no encoder", "NotSupportedError");
}
