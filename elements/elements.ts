export * from './blocks/classes.generated.js';
export { GenuiChat } from './chat/chat.js';
export { GenuiSlot } from './stream/slot.js';
export { GenuiStream } from './stream/stream.js';
