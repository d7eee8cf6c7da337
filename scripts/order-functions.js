// Puts like functions side by side in a WebAssembly module, which changes nothing that it does.
//
//   node scripts/order-functions.js MODULE…
//
// Generic code gives many functions that differ in a few bytes, and gzip finds a repeat only within
// 32 KB. wasm-opt does the moving: each function is named for its place, and it sorts them by name.

import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync } from "node:fs";

/** Two functions are alike by how many runs of this many bytes they share. */
const RUN = 8;
/** A run that more functions than this have tells little, and is slow to count. */
const COMMON = 200;
const [CODE_SECTION, FUNCTION_NAMES] = [10, 1];

/** The code of each function that the module defines. */
function bodiesOf(/** @type {Buffer} */ module) {
  let at = 8;
  const number = () => {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      value += (module[at] & 127) * scale;
      if (module[at++] < 128) return value;
    }
  };
  const sized = (length = number()) => module.subarray(at, (at += length));
  while (module[at++] !== CODE_SECTION) sized();
  number();
  return Array.from({ length: number() }, () => sized());
}

/** The hashes of a quarter of the runs in `body`. A run is kept or not wherever it stands. */
function runsOf(/** @type {Buffer} */ body) {
  /** @type {Set<number>} */
  const runs = new Set();
  for (let start = 0; start + RUN <= body.length; start++) {
    let hash = 0;
    for (let at = start; at < start + RUN; at++) hash = Math.imul(hash ^ body[at], 0x2c1b3c6d);
    if (hash >>> 30 === 0) runs.add(hash);
  }
  return runs;
}

/** The functions' indices, each followed by the one most like it that is left. */
function chain(/** @type {Buffer[]} */ bodies) {
  const runs = bodies.map(runsOf);
  /** @type {Map<number, number[]>} */
  const owners = new Map();
  runs.forEach((own, index) => {
    for (const run of own) owners.get(run)?.push(index) ?? owners.set(run, [index]);
  });
  const left = new Set([...bodies.keys()].sort((a, b) => Buffer.compare(bodies[a], bodies[b])));
  const order = [];
  for (let next of left) {
    while (left.delete(next)) {
      order.push(next);
      /** @type {Map<number, number>} */
      const shared = new Map();
      for (const run of runs[next]) {
        const others = owners.get(run) ?? [];
        for (const other of others.length > COMMON ? [] : others) {
          if (left.has(other)) shared.set(other, (shared.get(other) ?? 0) + 1);
        }
      }
      const size = runs[next].size;
      let best = 0;
      for (const [other, count] of shared) {
        const likeness = count / (size + runs[other].size - count);
        if (likeness > best) [best, next] = [likeness, other];
      }
    }
  }
  return order;
}

/** @returns {number[]} */
function encoded(/** @type {number} */ number) {
  return number < 128 ? [number] : [(number & 127) | 128, ...encoded(number >>> 7)];
}

function withLength(/** @type {Iterable<number>} */ bytes) {
  const all = [...bytes];
  return [...encoded(all.length), ...all];
}

/** A section that names the functions so that they sort in `order`, after those imported. */
function nameSection(/** @type {number[]} */ order, /** @type {number} */ imported) {
  const places = Array.from({ length: imported + order.length }, (_, index) => index);
  order.forEach((index, place) => (places[imported + index] = imported + place));
  const text = (/** @type {string} */ text) => withLength(Buffer.from(text));
  const names = places.flatMap((at, index) => [...encoded(index), ...text(`f${1e7 + at}`)]);
  const list = withLength([...encoded(places.length), ...names]);
  return Buffer.from([0, ...withLength([...text("name"), FUNCTION_NAMES, ...list])]);
}

for (const path of process.argv.slice(2)) {
  const module = readFileSync(path);
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(module));
  const imported = imports.filter(({ kind }) => kind === "function").length;
  appendFileSync(path, nameSection(chain(bodiesOf(module)), imported));
  execFileSync("wasm-opt", ["--reorder-functions-by-name", path, "--output", path]);
}
