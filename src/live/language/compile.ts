import {
  parse,
  type AnyNode,
  type ArrowFunctionExpression,
  type BinaryExpression,
  type CallExpression,
  type Expression,
  type LogicalExpression,
  type MemberExpression,
  type ObjectExpression,
  type Pattern,
  type Property,
  type AssignmentProperty,
  type TemplateLiteral,
} from 'acorn';
import { iterate, keysOf, nested, readMember, reserveItems, reserveText, toKey, toText } from './coerce.js';
import { globals, isNamespace } from './globals.js';
import { limits } from './limits.js';
import { methodNamed } from './methods.js';
import { binaryOperators, nullTests, unaryOperators, type Frame, type Term } from './operators.js';
import { fail, inputUse } from './outcome.js';
import { context } from './run.js';
import { cost, isTruthy, kindOf, Numeral, Plain, Row, type Runtime, type Value } from './values.js';

export interface Program {
  evaluate(run: Runtime): Value;
  /** Every key that it may look up, whichever way its conditions go. `sets.*` stands for a computed name. */
  reads: ReadonlySet<string>;
  isFunction: boolean;
}

/** Adds the values that a parameter takes from its argument to a frame. */
type Unpacker = (value: Value, frame: Frame, run: Runtime) => void;

/** What `a?.b` passes along the rest of its chain when there is no `a`. */
const skipped: Value = new Plain();

const advice: Record<string, string> = {
  NewExpression: '"new" is not available. Use distinct(list) for a Set, and today() or addDays() for a Date.',
  BlockStatement: 'An arrow function has one expression, and no statements. Write x => ({…}) for an object.',
  AssignmentExpression: 'Nothing can be assigned. Compare with ===, and name values in a let block.',
  Literal: 'Regular expressions and BigInt are not available.',
};

const isNull = (node: AnyNode): boolean => node.type === 'Literal' && node.raw === 'null';
const isZero = (node: AnyNode): boolean => node.type === 'Literal' && node.value === 0;

/** Turns a syntax tree into closures. It accepts the listed kinds of node, and no other. */
class Compiler {
  readonly reads = new Set<string>();
  /** The parameters of the arrow functions around the present node, the innermost last. */
  readonly #parameters: string[][] = [];
  /** The steps that one call of the innermost function takes. */
  #steps = 0;

  readonly #makesRequests: boolean;

  constructor(private readonly source: string) {
    this.#makesRequests = /\b(query|lookup)\s*\(/.test(source);
  }

  /** A node is `tested` when all that matters is whether it has a value, or equals another. */
  term(node: AnyNode, tested = false): Term {
    this.#steps++;
    switch (node.type) {
      case 'Literal': {
        if (node.regex || node.bigint) break;
        // As a number, a long id would lose its last digits.
        const value = /^\d{16,40}$/.test(node.raw!) ? new Numeral(node.raw!) : (node.value as Value);
        return () => value;
      }
      case 'Identifier':
        return this.#name(node.name, node.name, tested);
      case 'TemplateLiteral':
        return this.#template(node);
      case 'ArrayExpression':
        return this.#items(node.elements);
      case 'ObjectExpression':
        return this.#object(node);
      case 'MemberExpression':
        return this.#member(node);
      case 'CallExpression':
        return this.#call(node);
      case 'ArrowFunctionExpression':
        if (node.async) break;
        return this.#arrow(node);
      case 'BinaryExpression':
      case 'LogicalExpression':
        if (!Object.hasOwn(binaryOperators, node.operator)) break;
        return this.#binary(node, tested);
      case 'UnaryExpression':
        if (!Object.hasOwn(unaryOperators, node.operator)) break;
        return unaryOperators[node.operator]!(this.term(node.argument, /^(!|typeof)$/.test(node.operator)));
      case 'ConditionalExpression': {
        const test = this.term(node.test, true);
        const [yes, no] = [this.term(node.consequent, tested), this.term(node.alternate, tested)];
        return (frame, run) => (isTruthy(test(frame, run)) ? yes(frame, run) : no(frame, run));
      }
      case 'ChainExpression': {
        const chain = this.term(node.expression);
        return (frame, run) => {
          const value = chain(frame, run);
          return value === skipped ? undefined : value;
        };
      }
    }
    return fail(advice[node.type] ?? `This is not available: ${this.#text(node)}`);
  }

  #text({ start, end }: AnyNode): string {
    return this.source.slice(start, Math.min(end, start + 60));
  }

  #isFree(node: AnyNode): node is Extract<AnyNode, { type: 'Identifier' }> {
    return node.type === 'Identifier' && !this.#parameters.some((names) => names.includes(node.name));
  }

  /** A parameter, else one of JavaScript's names, else what the answer has under `key`. */
  #name(name: string, key: string, tested = false): Term {
    const level = this.#parameters.findLastIndex((names) => names.includes(name));
    if (level >= 0) {
      const place = this.#parameters[level]!.lastIndexOf(name) + 1;
      const hops = this.#parameters.length - 1 - level;
      if (!hops) return (frame) => frame![place] as Value;
      this.#steps += hops >> 2;
      return (frame) => {
        for (let hop = 0; hop < hops; hop++) frame = frame![0];
        return frame![place] as Value;
      };
    }
    if (globals.has(name)) return this.#constant(globals.get(name));
    this.reads.add(key);
    return (_, run) => run.read(key, tested);
  }

  /** Parts that are all evaluated in turn. If one waits for a server, the later ones ask for what they need too. */
  #together(terms: Term[]): Term[] {
    if (!this.#makesRequests) return terms;
    return terms.map((term, at) => (frame, run) => {
      try {
        return term(frame, run);
      } catch (error) {
        if (run.awaitsReply(error))
          for (const later of terms.slice(at + 1)) run.lookAhead(() => later(frame, run));
        throw error;
      }
    });
  }

  #constant(value: Value): Term {
    return () => value;
  }

  #binary({ operator, left, right }: BinaryExpression | LogicalExpression, tested: boolean): Term {
    const logical = /^(&&|\|\||\?\?)$/.test(operator);
    // `x > 0` is a usual way to ask whether a number has been filled in.
    const testsBoth =
      /^[!=]=/.test(operator) || (/^[<>]=?$/.test(operator) && (isZero(left) || isZero(right)));
    if (operator === '%' || operator === '**') this.#steps += cost.key;
    const isNullTest = /^[!=]=/.test(operator) && (isNull(left) || isNull(right));
    const operands = [this.term(left, logical || testsBoth), this.term(right, logical ? tested : testsBoth)];
    const [first, second] = logical ? operands : this.#together(operands);
    return (isNullTest ? nullTests : binaryOperators)[operator]!(first!, second!);
  }

  #template({ quasis, expressions }: TemplateLiteral): Term {
    const texts = quasis.map(({ value }) => value.cooked!);
    const terms = this.#together(expressions.map((node) => this.term(node)));
    return (frame, run) => {
      let text = texts[0]!;
      for (let at = 0; at < terms.length; at++) {
        text += toText(run, terms[at]!(frame, run)) + texts[at + 1]!;
        reserveText(run, text.length);
      }
      return text;
    };
  }

  /** The items of a list, or the arguments of a call. */
  #items(nodes: readonly (AnyNode | null)[]): (frame: Frame | undefined, run: Runtime) => Value[] {
    const spreads = nodes.map((node) => node?.type === 'SpreadElement');
    const terms = this.#together(
      nodes.map((node) =>
        node
          ? this.term(node.type === 'SpreadElement' ? node.argument : node)
          : fail('A list has a comma too many.'),
      ),
    );
    this.#steps += cost.key;
    if (!spreads.includes(true)) {
      const [first, second] = terms as [Term, Term];
      if (terms.length === 1) return (frame, run) => [first(frame, run)];
      if (terms.length === 2) return (frame, run) => [first(frame, run), second(frame, run)];
      return (frame, run) => terms.map((term) => term(frame, run));
    }
    return (frame, run) => {
      const items: Value[] = [];
      terms.forEach((term, at) => {
        const added = spreads[at] ? iterate(run, term(frame, run)) : [term(frame, run)];
        reserveItems(run, items.length + added.length, added.length);
        for (const item of added) items.push(item);
      });
      return items;
    };
  }

  #key({
    key,
    computed,
  }: Property | AssignmentProperty): (frame: Frame | undefined, run: Runtime) => string | number {
    this.#steps += computed ? cost.newKey : cost.key;
    const term = !computed && key.type === 'Identifier' ? this.#constant(key.name) : this.term(key);
    return (frame, run) => toKey(run, term(frame, run));
  }

  #object({ properties }: ObjectExpression): Term {
    const members = properties.map((node) =>
      node.type === 'SpreadElement'
        ? { key: undefined, term: this.term(node.argument) }
        : { key: this.#key(node), term: this.term(node.value) },
    );
    this.#together(members.map(({ term }) => term)).forEach((term, at) => (members[at]!.term = term));
    this.#steps += cost.object;
    return (frame, run) => {
      let object = new Plain();
      for (const { key, term } of members) {
        if (key) {
          object[key(frame, run)] = term(frame, run);
          continue;
        }
        const source = term(frame, run) ?? false;
        // A row with more columns is still a row.
        if (source instanceof Row && !(object instanceof Row)) object = Object.assign(new Row(), object);
        for (const name of keysOf(run, source)) object[name] = readMember(source, name);
      }
      return object;
    };
  }

  /** The name after a dot, or a text in brackets. */
  #fixedKey({ property, computed }: MemberExpression): string | undefined {
    if (!computed) return (property as { name: string }).name;
    return property.type === 'Literal' && typeof property.value === 'string' ? property.value : undefined;
  }

  #isGlobal({ object }: MemberExpression): boolean {
    return this.#isFree(object) && isNamespace(object.name);
  }

  #member(node: MemberExpression): Term {
    const { object, property, optional } = node;
    const name = this.#fixedKey(node);
    if (this.#isGlobal(node)) {
      const path = `${this.#text(object)}.${name}`;
      return globals.has(path)
        ? this.#constant(globals.get(path))
        : fail(`This is not available: ${this.#text(node)}`);
    }
    const holderOf = this.term(object, optional);
    const keyOf = name === undefined ? this.term(property) : this.#constant(name);
    if (name !== undefined && !optional && object.type === 'Identifier' && !this.#isFree(object)) {
      // Most of the work on rows is this: a column of a parameter.
      return (frame, run) => {
        const holder = holderOf(frame, run);
        const value = holder instanceof Row ? holder[name] : undefined;
        return value === undefined ? readMember(holder, name) : value;
      };
    }
    const member: Term = (frame, run) => {
      const holder = holderOf(frame, run);
      if (holder === skipped || (optional && holder == null)) return skipped;
      return readMember(holder, name ?? toKey(run, keyOf(frame, run)));
    };
    if (name === undefined) this.#steps += cost.key;
    if (!this.#isFree(object) || object.name !== 'sets') return member;

    this.reads.add(`sets.${name ?? '*'}`);
    return (frame, run) =>
      run.read(context.isSetsTaken) ? member(frame, run) : run.read(`sets.${toText(run, keyOf(frame, run))}`);
  }

  #call({ callee, arguments: nodes, optional }: CallExpression): Term {
    const isRequest = this.#isFree(callee) && /^(query|lookup)$/.test(callee.name);
    const argsOf = isRequest ? this.#requestArguments(callee.name, nodes) : this.#items(nodes);
    const name = callee.type === 'MemberExpression' && !this.#isGlobal(callee) && this.#fixedKey(callee);
    if (name) {
      const receiverOf = this.term(callee.object, callee.optional);
      const method = methodNamed(name);
      return (frame, run) => {
        const receiver = receiverOf(frame, run);
        if (receiver === skipped || (callee.optional && receiver == null)) return skipped;
        return method(run, receiver, argsOf(frame, run));
      };
    }
    const text = this.#text(callee);
    const functionOf =
      callee.type === 'Identifier' ? this.#name(callee.name, `${callee.name}()`) : this.term(callee);
    return (frame, run) => {
      const call = functionOf(frame, run);
      if (typeof call === 'function') return call(run, ...argsOf(frame, run));
      return call === skipped || (optional && call == null)
        ? skipped
        : fail(`${text} is ${kindOf(call)}, not a function.`);
    };
  }

  /** An empty input in a request filters nothing, so a `null` in its reply is never that input. */
  #requestArguments(
    name: string,
    nodes: readonly AnyNode[],
  ): (frame: Frame | undefined, run: Runtime) => Value[] {
    const [set] = nodes;
    if (name === 'query') this.reads.add(`sets.${set?.type === 'Literal' ? set.value : '*'}`);
    const argsOf = this.#items(nodes);
    return (frame, run) => {
      const before = run.inputUse;
      const args = argsOf(frame, run);
      run.inputUse = before | (run.inputUse & ~(inputUse.emptyAsNull | inputUse.emptyAsText));
      return args;
    };
  }

  #arrow({ params, body }: ArrowFunctionExpression): Term {
    const outerSteps = this.#steps;
    this.#steps = 2;
    this.#parameters.push([]);
    const unpack = this.#listPattern(params);
    const result = this.term(body);
    const steps = this.#steps;
    this.#parameters.pop();
    this.#steps = outerSteps + 2 * cost.object;
    const call = (frame: Frame, run: Runtime): Value => {
      run.spend(steps);
      if (++run.calls > limits.calls) fail('It calls itself too deeply.');
      const value = result(frame, run);
      run.calls--;
      return value;
    };
    if (params.length < 3 && params.every(({ type }) => type === 'Identifier'))
      return (parent) => (run, first, second) => call([parent, first, second], run);
    return (parent) =>
      (run, ...args) => {
        const frame: Frame = [parent];
        // A default may call the function itself.
        nested(run, () => unpack(args, frame, run));
        run.spend(cost.object);
        return call(frame, run);
      };
  }

  #listPattern(nodes: readonly (Pattern | null)[]): Unpacker {
    const parts = nodes.map(
      (node) => node && { unpack: this.#pattern(node), rest: node.type === 'RestElement' },
    );
    return (value, frame, run) => {
      const items = iterate(run, value);
      parts.forEach((part, at) => {
        run.spend(part?.rest ? items.length : 2);
        part?.unpack(part.rest ? items.slice(at) : items[at], frame, run);
      });
    };
  }

  #pattern(node: AnyNode): Unpacker {
    switch (node.type) {
      case 'Identifier':
        this.#parameters.at(-1)!.push(node.name);
        return (value, frame) => void frame.push(value);
      case 'ArrayPattern':
        return this.#listPattern(node.elements);
      case 'RestElement':
        return this.#pattern(node.argument);
      case 'AssignmentPattern': {
        const fallback = this.term(node.right);
        const unpack = this.#pattern(node.left);
        return (value, frame, run) => unpack(value === undefined ? fallback(frame, run) : value, frame, run);
      }
      case 'ObjectPattern': {
        const parts = node.properties.map((part) =>
          part.type === 'Property'
            ? { key: this.#key(part), unpack: this.#pattern(part.value) }
            : fail(`This is not available: ${this.#text(part)}`),
        );
        return (value, frame, run) => {
          for (const { key, unpack } of parts) unpack(readMember(value, key(frame, run)), frame, run);
        };
      }
    }
    return fail(`This is not available: ${this.#text(node)}`);
  }
}

/** Throws an `Absence` for what the language lacks, and a `SyntaxError` for what JavaScript does. */
export function compile(source: string): Program {
  if (source.length > limits.source) fail(`An expression may have at most ${limits.source} characters.`);
  // The brackets make `{a: 1}` an object. The line break ends a comment.
  const wrapped = `(${source.trim().replace(/;$/, '')}\n)`;
  const [statement, ...rest] = parse(wrapped, { ecmaVersion: 2022 }).body;
  if (statement?.type !== 'ExpressionStatement' || rest.length) fail('It is not one expression.');
  const root: Expression = statement.expression;
  const compiler = new Compiler(wrapped);
  const term = compiler.term(root);
  return {
    evaluate: (run) => term(undefined, run),
    reads: compiler.reads,
    isFunction: root.type === 'ArrowFunctionExpression',
  };
}
