import type { ColumnType } from '../../../registry/definition.js';
import { looseName } from '../../../registry/names.js';
import type { Columns } from '../data-set.js';
import { refuse, typeOfTerm, type Aggregate, type Formula, type Term } from './query.js';

const longestFormula = 300;
const parts = ['day', 'week', 'month', 'quarter', 'year', 'weekday'] as const;
const aggregates: Aggregate[] = ['sum', 'avg', 'min', 'max', 'count', 'countDistinct'];

export const quoted = (text: unknown): string => JSON.stringify(`${text}`.slice(0, 60));

/** The one of `names` that is `name`, as written or else ignoring case, spaces and `_`. */
export const findName = <Name extends string>(names: readonly Name[], name: string): Name | undefined =>
  names.find((one) => one === name) ?? names.find((one) => looseName(one) === looseName(name));

/** Reads one formula. A column's name may hold spaces or signs, as a spreadsheet's does, with or without quotes. */
class FormulaReader {
  #rest: string;
  /** The longest first, so that `net total` is not read as `net`. */
  readonly #names: string[];

  constructor(
    private readonly source: string,
    private readonly columns: Columns,
  ) {
    if (source.length > longestFormula) refuse(`A formula may have at most ${longestFormula} characters.`);
    this.#rest = source.trim();
    this.#names = Object.keys(columns).sort((a, b) => b.length - a.length);
  }

  /** What `read` gives, if that is the whole text. */
  whole<Result>(read: () => Result): Result {
    const result = read();
    return this.#rest ? this.#unexpected() : result;
  }

  term(): Term {
    const name = this.#callOf([...parts, 'bin' as const]);
    const column = this.#column();
    const term: Term = { column, type: this.columns[column]! };
    if (!name) return term;
    if (name === 'bin') {
      term.bin = Number(this.#take(/^,\s*(\d*\.?\d+)/));
      if (term.type !== 'number' || !(term.bin > 0))
        refuse('Write bin(column, width), for a column of numbers.');
    } else if (term.type.startsWith('date')) term.part = name;
    else refuse(`${name}() needs a date, and ${quoted(column)} is ${term.type}.`);
    return this.#closed(term);
  }

  sum(inAggregate: boolean): Formula {
    return this.#chain(/^([-+])/, () => this.#chain(/^([*/])/, () => this.#operand(inAggregate)));
  }

  #chain(sign: RegExp, operand: () => Formula): Formula {
    let left = operand();
    for (let operator; (operator = this.#take(sign));)
      left = {
        kind: 'operation',
        operator: operator as '+',
        left: this.#numeric(left),
        right: this.#numeric(operand()),
      };
    return left;
  }

  #operand(inAggregate: boolean): Formula {
    if (inAggregate && this.#nameAhead()) return { kind: 'term', term: this.term() };
    if (this.#take(/^(\()/)) return this.#closed(this.sum(inAggregate));
    if (this.#take(/^(-)/)) {
      const right = this.#numeric(this.#operand(inAggregate));
      return { kind: 'operation', operator: '-', left: { kind: 'number', value: 0 }, right };
    }
    const digits = this.#take(/^(\d*\.?\d+)/);
    if (digits) return { kind: 'number', value: +digits };
    if (inAggregate) return { kind: 'term', term: this.term() };

    const name =
      this.#callOf(aggregates) ??
      refuse(`In ${quoted(this.source)}: a value needs one of ${aggregates.join(', ')}, as in sum(total).`);
    if (name === 'count' && this.#take(/^\*?\s*(\))/)) return { kind: 'aggregate', name };
    const of = this.#closed(this.sum(true));
    if ((name === 'min' || name === 'max') && typeOfFormula(of) === 'boolean')
      refuse(`${name}() takes no boolean.`);
    return { kind: 'aggregate', name, of: name === 'sum' || name === 'avg' ? this.#numeric(of) : of };
  }

  #numeric(formula: Formula): Formula {
    const type = typeOfFormula(formula);
    return type === 'number'
      ? formula
      : refuse(`In ${quoted(this.source)}: it computes with ${type}, not with numbers.`);
  }

  /** A column may have a function's name, as in `day(day)`. */
  #callOf<Name extends string>(names: readonly Name[]): Name | undefined {
    const [call, word = ''] = /^(\w+)\s*\(\s*/.exec(this.#rest) ?? [];
    const name = call && !this.#nameAhead()?.includes('(') ? findName(names, word) : undefined;
    if (name) this.#rest = this.#rest.slice(call!.length);
    return name;
  }

  #nameAhead(): string | undefined {
    return this.#names.find(
      (name) => name && this.#rest.startsWith(name) && /^\s*([-+*/,)]|$)/.test(this.#rest.slice(name.length)),
    );
  }

  #column(): string {
    const exact = this.#nameAhead();
    if (exact) this.#rest = this.#rest.slice(exact.length).trimStart();
    const name =
      exact ??
      this.#take(/^["'`[]([^"'`\]]+)["'`\]]/) ??
      this.#take(/^([^-+*/,()]+)/)?.trim() ??
      this.#unexpected();
    if (!exact && this.#rest.startsWith('('))
      refuse(
        `In ${quoted(this.source)}: ${name}() cannot stand here. A group is a column, ${parts.join(', ')} of one, or bin(column, width).`,
      );
    const names = Object.keys(this.columns);
    return (
      findName(names, name) ??
      refuse(`There is no column ${quoted(name)}. There are: ${names.slice(0, 40).join(', ')}.`)
    );
  }

  #closed<Result>(result: Result): Result {
    return this.#take(/^(\))/) ? result : this.#unexpected();
  }

  #take(pattern: RegExp): string | undefined {
    const [found = '', value] = pattern.exec(this.#rest) ?? [];
    this.#rest = this.#rest.slice(found.length).trimStart();
    return value;
  }

  #unexpected(): never {
    return refuse(
      `${quoted(this.source)} cannot be read ${this.#rest ? `at ${quoted(this.#rest)}` : 'to its end'}.`,
    );
  }
}

export function typeOfFormula(formula: Formula): ColumnType {
  if (formula.kind === 'term') return typeOfTerm(formula.term);
  const isExtreme = formula.kind === 'aggregate' && (formula.name === 'min' || formula.name === 'max');
  return isExtreme ? typeOfFormula(formula.of!) : 'number';
}

/** Reads `region`, `month(day)` or `bin(total, 100)`. */
export function readTerm(source: string, columns: Columns): Term {
  const reader = new FormulaReader(source, columns);
  return reader.whole(() => reader.term());
}

const hasAggregate = (formula: Formula): boolean =>
  formula.kind === 'operation'
    ? hasAggregate(formula.left) || hasAggregate(formula.right)
    : formula.kind === 'aggregate';

/** Reads a figure such as `sum(total - cost) / count()`. */
export function readFormula(source: string, columns: Columns): Formula {
  const reader = new FormulaReader(source, columns);
  const formula = reader.whole(() => reader.sum(false));
  return hasAggregate(formula) ? formula : refuse(`${quoted(source)} reads nothing of the rows.`);
}
