import { toJsonSchema } from '../../registry/define-block.js';
import { inlineRefs } from '../../registry/tool/inline-refs.js';
import type { OfferedAction } from '../../registry/tool/offer.js';
import type { ActionDeclaration } from './declaration.js';

/** What the model is told of `actions`. */
export function offerActions(
  actions: Readonly<Record<string, Pick<ActionDeclaration<never, never>, 'description' | 'params'>>> = {},
): Record<string, OfferedAction> {
  return Object.fromEntries(
    Object.entries(actions).map(([type, { description, params }]) => [
      type,
      { description, params: params && inlineRefs(toJsonSchema(params)) },
    ]),
  );
}
