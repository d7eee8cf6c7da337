// Drawing a board's cells and lines on a canvas.

import { css } from "./frame.js";

/** @import { Board, Line } from "./frame.js" */

/** Smaller cells are plain, with no gap. */
const LEAST_SHAPED_SIDE = 6;
const FILL_OPACITY = 0.25;

/** Texels on their way to a canvas. @type {CanvasRenderingContext2D | null} */
let scratch = null;

export function draw(/** @type {HTMLCanvasElement} */ canvas, /** @type {Board} */ board) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
    Math.round(side * devicePixelRatio),
  );
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, canvas.clientWidth + 1, canvas.clientHeight + 1);
  if (board.transform[0] >= LEAST_SHAPED_SIDE) drawShapes(pen, board);
  else drawTexels(pen, board);
  for (const line of board.lines) drawLine(pen, line);
}

function drawTexels(/** @type {CanvasRenderingContext2D} */ pen, /** @type {Board} */ board) {
  const image = new ImageData(new Uint8ClampedArray(board.rgba.buffer), board.columns);
  scratch ??= /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d")
  );
  const { width, height } = image;
  if (scratch.canvas.width !== width || scratch.canvas.height !== height) {
    Object.assign(scratch.canvas, { width, height });
  }
  scratch.putImageData(image, 0, 0);
  pen.save();
  pen.transform(...board.transform);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(scratch.canvas, 0, 0);
  pen.restore();
}

function drawShapes(/** @type {CanvasRenderingContext2D} */ pen, /** @type {Board} */ board) {
  const [side, , slant, pitch, left, top] = board.transform;
  const { columns, rgba, isHexagonal } = board;
  const half = (side - Math.max(1, side / 12)) / 2;
  new Uint32Array(rgba.buffer).forEach((texel, at) => {
    if (texel === 0) return;
    const [column, row] = [(at % columns) + 0.5, Math.floor(at / columns) + 0.5];
    const [x, y] = [left + column * side + row * slant, top + row * pitch];
    pen.fillStyle = `rgb(${rgba.subarray(4 * at, 4 * at + 3)})`;
    pen.beginPath();
    if (isHexagonal) {
      const radius = half / Math.cos(Math.PI / 6);
      for (let angle = 0; angle < 6; angle += Math.PI / 3) {
        pen.lineTo(x + radius * Math.sin(angle), y + radius * Math.cos(angle));
      }
    } else pen.roundRect(x - half, y - half, 2 * half, 2 * half, 0.4 * half);
    pen.fill();
  });
}

function drawLine(/** @type {CanvasRenderingContext2D} */ pen, /** @type {Line} */ line) {
  const [colour, opacity] = line.ink;
  pen.beginPath();
  for (const point of line.path) pen.lineTo(...point);
  if (line.isFilled) {
    pen.fillStyle = css([colour, opacity * FILL_OPACITY]);
    pen.fill();
  }
  if (line.isArrow) {
    const [[tailX, tailY], [x, y]] = line.path;
    const length = Math.min(Math.hypot(tailX - x, tailY - y) / 2, 12);
    for (const turn of [-0.5, 0.5]) {
      const angle = Math.atan2(tailY - y, tailX - x) + turn;
      pen.moveTo(x, y);
      pen.lineTo(x + length * Math.cos(angle), y + length * Math.sin(angle));
    }
  }
  Object.assign(pen, { strokeStyle: css(line.ink), lineWidth: line.width, lineCap: "round" });
  pen.stroke();
}
