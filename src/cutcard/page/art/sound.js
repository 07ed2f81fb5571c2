// Quiet table sounds, made from noise and sine waves.

/** @type {(state: State) => App["sound"]} */
export function setUpSound(state) {
  /** @type {AudioContext | null} */
  let audio = null;
  // Made now, as that takes long enough to hold up the first deal.
  setTimeout(() => {
    if (window.AudioContext) audio = new AudioContext();
  });
  // Browsers allow sound only after a gesture, and Safari suspends it when the page is hidden.
  let hasHadAGesture = false;
  const resume = () => {
    hasHadAGesture = true;
    audio?.resume();
  };
  for (const gesture of ["click", "keyup", "keydown"]) addEventListener(gesture, resume, true);
  return (name) => {
    // Before any gesture, sounds would pile up and all be played at the first.
    if (audio && hasHadAGesture && state.you.preferences.sound) SOUNDS[name](audio);
  };
}

/** @type {Record<SoundName, (audio: AudioContext) => void>} */
const SOUNDS = {
  card: function cardSound(audio) {
    swish(audio, 0, 0.09, 2400, 0.2);
  },
  chips: function chipsSound(audio) {
    for (const at of [0, 0.055, 0.09]) tone(audio, at, 0.035, 2700 + 9000 * at, 0.05);
  },
  shuffle: function shuffleSound(audio) {
    for (let i = 0; i < 22; i++) swish(audio, i * 0.028, 0.025, 1500 + 60 * i, 0.16);
  },
  win: function winSound(audio) {
    for (const [i, pitch] of [659, 831, 988].entries()) tone(audio, i * 0.09, 0.45, pitch, 0.06);
  },
};

/** @typedef {(audio: AudioContext, delay: number, length: number, pitch: number, level: number) => void} Voice */

/** @type {Voice} */
function swish(audio, delay, length, frequency, level) {
  const noise = audio.createBuffer(1, audio.sampleRate * length, audio.sampleRate);
  noise.getChannelData(0).forEach((_, i, samples) => {
    samples[i] = Math.random() * 2 - 1;
  });
  const source = new AudioBufferSourceNode(audio, { buffer: noise });
  const filtered = source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency }));
  fade(source, filtered, audio.currentTime + delay, length, level);
}

/** @type {Voice} */
function tone(audio, delay, length, frequency, level) {
  const source = new OscillatorNode(audio, { frequency });
  fade(source, source, audio.currentTime + delay, length, level);
}

/** @type {(source: AudioScheduledSourceNode, output: AudioNode, at: number, length: number, level: number) => void} */
function fade(source, output, at, length, level) {
  const volume = new GainNode(source.context, { gain: 0 });
  volume.gain.setValueAtTime(0, at);
  volume.gain.linearRampToValueAtTime(level, at + 0.005);
  volume.gain.exponentialRampToValueAtTime(0.001, at + length);
  output.connect(volume).connect(source.context.destination);
  source.start(at);
  source.stop(at + length);
}
