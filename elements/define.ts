import { Lazy } from '../registry/lazy.js';
import { placeholder } from './base/placeholder.js';
import { register } from './base/register.js';
import { blockElements } from './blocks/catalog.js';
import { ChatBase } from './chat/chat-element.js';
import { GenuiStream } from './stream/stream.js';

const chat = new Lazy(async () => (await import('./chat/chat.js')).GenuiChat);

// Outer elements first: an element asks those around it for its environment as it upgrades.
register(placeholder(ChatBase, chat), GenuiStream, ...blockElements());
