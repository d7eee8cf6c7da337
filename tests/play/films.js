// Reads a film back with ffprobe and ffmpeg.

import { execFileSync } from "node:child_process";

function run(/** @type {string} */ program, /** @type {string[]} */ ...options) {
  return execFileSync(program, ["-v", "error", ...options], { maxBuffer: 1 << 28 });
}

/**
 * An MP4, a WebM or a GIF. `codec` is "h264", "vp9" or "gif", `frames` are counted by decoding them,
 * and `rate` is in frames a second.
 */
export function readFilm(/** @type {string} */ path) {
  const about = run("ffprobe", "-count_frames", "-show_streams", "-of", "json", path);
  /** @type {Record<string, string>} */
  const stream = JSON.parse(about.toString()).streams[0];
  const [width, height] = [Number(stream.width), Number(stream.height)];
  const [ticks, seconds] = stream.r_frame_rate.split("/").map(Number);
  return {
    codec: stream.codec_name,
    width,
    height,
    frames: Number(stream.nb_read_frames),
    rate: ticks / seconds,
    /** A frame, counting from 0: its reds, greens and blues row by row, and those of one pixel. */
    frame(/** @type {number} */ index) {
      const filter = `select=eq(n\\,${index}),scale=flags=accurate_rnd+full_chroma_int`;
      const output = ["-frames:v", "1", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"];
      const rgb = run("ffmpeg", "-i", path, "-vf", filter, ...output);
      if (rgb.length !== 3 * width * height) throw new Error(`${path} has no frame ${index}`);
      const at = (/** @type {number} */ x, /** @type {number} */ y) => {
        const start = 3 * (Math.floor(y) * width + Math.floor(x));
        return [...rgb.subarray(start, start + 3)];
      };
      return { rgb, at };
    },
  };
}
