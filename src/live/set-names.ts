import { Evaluator } from './evaluator.js';
import { Absence, waiting } from './language/outcome.js';

const quoted = /(?<=['"`])[^'"`\\]{1,64}(?=['"`\\])/g;
const word = /[\p{ID_Start}_$][\p{ID_Continue}$]*/gu;
// Under these keys, one bare word is a caption and no expression.
const caption = /^(type|id|name|kind|text|select|(sub)?title|(\w+_)?label)$/;

/**
 * Finds the data sets that an answer's expressions may read, whichever way their conditions go. It takes the answer's
 * strings as they come, so that a set can be on its way before its block is whole.
 */
export class SetNames {
  /** It only parses, within the limits on an answer's source. */
  readonly #parser = new Evaluator(() => waiting);
  #isComputed = false;

  constructor(private readonly isSet: (name: string) => boolean) {}

  /** The sets that `text`, the value of `key`, reads if it is an expression. */
  readBy(key: string, text: string): string[] {
    const mentioned = this.#mentionedIn(text);
    const mayRead =
      text.includes('sets') || (mentioned.length > 0 && !(mentioned[0] === text && caption.test(key)));
    const program = mayRead && this.#parser.program(text);
    if (!program || program instanceof Absence) return [];
    const { reads } = program;
    this.#isComputed ||= reads.has('sets.*');
    return mentioned.filter((name) => reads.has(name) || reads.has(`sets.${name}`));
  }

  /** Where an expression computes a set's name, that may be any which the whole `input` mentions. */
  computedIn(input: string): string[] {
    return this.#isComputed ? this.#mentionedIn(input) : [];
  }

  #mentionedIn(text: string): string[] {
    return [...(text.match(word) ?? []), ...(text.match(quoted) ?? [])].filter(this.isSet);
  }
}
