// Puts encoded frames into an MP4 or a WebM file. It is a download of its own, which the first film
// asks for.

import {
  BufferTarget,
  EncodedPacket,
  EncodedVideoPacketSource,
  Mp4OutputFormat,
  Output,
  WebMOutputFormat,
} from "mediabunny";

/** Each call on the result must wait for the one before. */
export async function startFile(/** @type {boolean} */ isMp4, /** @type {number} */ frameRate) {
  const format = isMp4 ? new Mp4OutputFormat({ fastStart: "in-memory" }) : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const track = new EncodedVideoPacketSource(isMp4 ? "avc" : "vp9");
  output.addVideoTrack(track, { frameRate });
  await output.start();
  return {
    add(/** @type {EncodedVideoChunk} */ chunk, /** @type {EncodedVideoChunkMetadata=} */ about) {
      const packet = EncodedPacket.fromEncodedChunk(chunk);
      return track.add(packet.clone({ duration: 1 / frameRate }), about);
    },
    async finish() {
      await output.finalize();
      return new Uint8Array(/** @type {ArrayBuffer} */ (output.target.buffer));
    },
  };
}
