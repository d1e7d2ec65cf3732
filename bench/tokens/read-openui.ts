import { parseExpression, split, tokenize, type ASTNode } from '@openuidev/lang-core';

/** One component of an OpenUI Lang program, with references replaced by what they name. */
export interface Call {
  name: string;
  args: never[];
}

/** The `root` of a program that holds only components and literals. */
export function readOpenui(program: string): Call {
  const named = new Map(split(tokenize(program)).map(({ id, tokens }) => [id, parseExpression(tokens)]));
  const value = (node: ASTNode): unknown => {
    if (node.k === 'Ref') return value(named.get(node.n)!);
    if (node.k === 'Comp') return { name: node.name, args: node.args.map(value) };
    if (node.k === 'Arr') return node.els.map(value);
    if (node.k === 'Obj') return Object.fromEntries(node.entries.map(([key, one]) => [key, value(one)]));
    if ('v' in node) return node.v;
    throw new Error(`A ${node.k} node has no conversion.`);
  };
  return value(named.get('root')!) as Call;
}
