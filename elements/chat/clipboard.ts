import type { Phrase } from '../base/phrase.js';
import { chatStrings } from './chat.strings.js';

/** Resolves to what the reader is told. A page without HTTPS has no clipboard. */
export async function copyText(text: string): Promise<Phrase> {
  try {
    await navigator.clipboard.writeText(text);
    return chatStrings.answerCopied;
  } catch {
    return chatStrings.answerNotCopied;
  }
}
