import type { DataSet } from '../../registry/definition.js';
import { isContainer, type Json } from '../parse/json.js';
import { rowsOf, toValue } from './convert.js';
import type { Declarations } from './declarations.js';
import { Evaluator } from './evaluator.js';
import { Inputs } from './inputs.js';
import { helpers } from './language/globals.js';
import { limits } from './language/limits.js';
import { Absence, known, unchecked, waiting, type Outcome } from './language/outcome.js';
import { context, requestPrefix, type Run } from './language/run.js';
import type { Value } from './language/values.js';
import { Requests, type RequestOptions } from './requests.js';
import type { Surroundings } from './surroundings.js';
import { expressionOf } from './syntax.js';

/** The names of one answer. Each is looked up once in a pass over the answer. */
export class Scope {
  readonly evaluator = new Evaluator((key) => this.lookup(key));
  readonly inputs: Inputs;
  readonly requests: Requests;
  /** The data sets that expressions have read. */
  readonly setsRead = new Map<string, DataSet>();
  readonly #outcomes = new Map<string, Outcome>();
  /** The names that are being worked out, the innermost last. */
  readonly #open: string[] = [];

  constructor(
    private readonly declarations: Declarations,
    private readonly surroundings: Surroundings,
    options: RequestOptions,
    onReply: () => void,
  ) {
    this.requests = new Requests(this.evaluator, surroundings, options, onReply);
    this.inputs = new Inputs(declarations, this.evaluator, surroundings);
  }

  /** Starts a pass. */
  reset(): void {
    this.#outcomes.clear();
    this.requests.reset();
  }

  lookup(key: string): Outcome {
    if (this.#open.includes(key)) return this.#readCycle(key);
    let outcome = this.#outcomes.get(key);
    if (outcome) return outcome;
    if (this.#open.length > 4 * limits.depth)
      return new Absence('failed', 'Its names are nested too deeply.');
    this.#open.push(key);
    try {
      outcome = this.#find(key);
    } catch (error) {
      if (!(error instanceof Absence)) throw error;
      outcome = error;
    } finally {
      this.#open.pop();
    }
    this.#outcomes.set(key, outcome);
    return outcome;
  }

  /** Whether some expression has read `name` in this pass. */
  wasRead(name: string): boolean {
    return this.#outcomes.has(name);
  }

  /** In `"sales": "sales.filter(…)"` the inner name means the set or the input. Any other cycle is a fault. */
  #readCycle(name: string): Outcome {
    const isOwn = this.#open.at(-1) === name && this.declarations.of(name, 'names').length > 0;
    const other =
      isOwn && (this.declarations.of(name, 'fields').length ? this.inputs.read(name) : this.#set(name));
    if (other) return other;
    return isOwn && !this.surroundings.isFinal()
      ? waiting
      : new Absence('failed', `"${name}" depends on itself.`);
  }

  #find(key: string): Outcome {
    if (key.startsWith(requestPrefix)) return this.requests.read(key.slice(1));
    if (key === context.locale) return known(this.surroundings.locale());
    if (key === context.timeZone) return known(this.surroundings.timeZone());
    if (key === context.today) return known(this.surroundings.today());
    if (key === context.isSetsTaken) return known(this.declarations.byName.has('sets'));
    if (key.startsWith('sets.'))
      return this.#set(key.slice(5)) ?? this.#missing(`data set "${key.slice(5)}"`);
    if (key.endsWith('()')) return this.#function(key.slice(0, -2));
    const named = this.declarations.of(key, 'names').at(-1);
    if (named) return this.#named(key, named.json);
    const found = this.inputs.read(key) ?? this.#set(key);
    if (found) return found;
    // A name that is still to come wins over the function of that name.
    return helpers.has(key) && this.surroundings.isFinal()
      ? known(helpers.get(key))
      : this.#missing(`name "${key}"`);
  }

  #missing(subject: string): Absence {
    return this.surroundings.isFinal() ? new Absence('failed', `There is no ${subject}.`) : waiting;
  }

  #function(name: string): Outcome {
    const { json } = this.declarations.of(name, 'names').at(-1) ?? {};
    if (!helpers.has(name))
      return json === undefined ? this.#missing(`function ${name}()`) : this.lookup(name);
    const source = typeof json === 'string' ? json : expressionOf(json);
    const program = source && this.evaluator.program(source);
    return program && 'isFunction' in program && program.isFunction
      ? this.lookup(name)
      : known(helpers.get(name));
  }

  #named(name: string, json: Json): Outcome {
    const { evaluator } = this;
    const work = (run: Run): Value =>
      typeof json === 'string'
        ? evaluator.evaluate(run, json)
        : toValue(run, json, (source) => evaluator.evaluate(run, source));
    const outcome = evaluator.compute(isContainer(json) ? json : `let ${name} ${json}`, work);
    const isOwnFailure =
      outcome instanceof Absence && outcome.kind === 'failed' && !outcome.message.startsWith('In "');
    return isOwnFailure ? new Absence('failed', `In "${name}": ${outcome.message}`) : outcome;
  }

  #set(name: string): Outcome | undefined {
    const data = this.surroundings.findData(name);
    if (!data || data === 'withheld') return data && unchecked;
    if (data.remote)
      return new Absence('failed', `"${name}" stays in its database. Read it with query('${name}', {…}).`);
    this.setsRead.set(name, data);
    try {
      return known(rowsOf(data, this.evaluator.budget, this.surroundings.timeZone()));
    } catch {
      return waiting;
    }
  }
}
