import { register } from './core/register.js';
import * as elements from './elements.js';

// Outer elements first: an element asks those around it for its environment as it upgrades.
register(elements.GenuiChat, elements.GenuiSlot, elements.GenuiStream, ...Object.values(elements));
