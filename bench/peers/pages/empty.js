import { readStream } from './read-stream.js';

window.draw = () => readStream(() => {});
