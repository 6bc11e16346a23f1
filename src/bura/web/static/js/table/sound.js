// Quiet sounds, made on the spot: rustles for the cards, and a plucked string for the moments.

import { recall } from "../storage.js";

/** @type {Record<string, [pitch: number, seconds: number, loudness: number]>} */
const RUSTLES = {
  slide: [3200, 0.09, 0.05],
  place: [1100, 0.07, 0.14],
  gather: [1900, 0.24, 0.07],
  turn: [2400, 0.05, 0.09],
};

/** @type {Record<string, number[]>} in semitones above D */
const TUNES = {
  moment: [0, 1, 4, 7, 12],
  won: [0, 4, 7, 12, 16],
  lost: [3, 1, 0],
  draw: [5, 5],
  alert: [7, 12],
  phrase: [12],
  hurry: [19],
};

/** @type {AudioContext | null} */
let context = null;

// Browsers allow sound only after a touch or a key.
for (const gesture of ["click", "keydown"]) addEventListener(gesture, wakeSound, { passive: true });

/** It resolves once sound is allowed. Some browsers count a touch on the page before this one. */
export async function wakeSound() {
  if (recall("muted", false) || !globalThis.AudioContext) return;
  context ??= new AudioContext();
  await context.resume();
}

/** @param {string} name */
export function sound(name) {
  if (context?.state !== "running" || recall("muted", false)) return;
  if (name in RUSTLES) rustle(context, ...RUSTLES[name]);
  for (const [index, semitones] of (TUNES[name] ?? []).entries()) {
    pluck(context, 293.66 * 2 ** (semitones / 12), context.currentTime + index * 0.11);
  }
}

/**
 * @param {AudioContext} context
 * @param {number} pitch
 * @param {number} seconds
 * @param {number} loudness
 */
function rustle(context, pitch, seconds, loudness) {
  const buffer = context.createBuffer(1, context.sampleRate * seconds, context.sampleRate);
  const samples = buffer.getChannelData(0);
  for (let index = 0; index < samples.length; index += 1) {
    samples[index] = (2 * Math.random() - 1) * loudness * (1 - index / samples.length) ** 2;
  }
  const source = new AudioBufferSourceNode(context, { buffer });
  const filter = new BiquadFilterNode(context, { type: "bandpass", frequency: pitch, Q: 0.7 });
  source.connect(filter).connect(context.destination);
  source.start();
}

/**
 * @param {AudioContext} context
 * @param {number} frequency
 * @param {number} when
 */
function pluck(context, frequency, when) {
  const string = new OscillatorNode(context, { type: "triangle", frequency });
  const fade = new GainNode(context, { gain: 0 });
  fade.gain.setValueAtTime(0, when).linearRampToValueAtTime(0.06, when + 0.006);
  fade.gain.exponentialRampToValueAtTime(0.0001, when + 0.9);
  string.connect(fade).connect(context.destination);
  string.start(when);
  string.stop(when + 0.9);
}
