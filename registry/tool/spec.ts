import { controls } from '../blocks/controls.js';
import { defaultRegistry } from '../blocks/index.js';
import type { BlockDefinition } from '../definition.js';
import { fieldList } from '../form-fields.js';
import { blocksKey, looseKind, toolName } from '../names.js';
import type { Schema } from '../schema.js';
import { inlineRefs } from './inline-refs.js';
import { offersLive, type Offer } from './offer.js';

export interface ToolSpec {
  name: string;
  description: string;
  schema: Schema;
}

const privateKeyword = /^(aliases|role|asText|inline|keepsEmpty|deprecated|\$schema)$/;
const keywordsOfType: Record<string, string[]> = {
  array: ['items'],
  object: ['properties', 'required', 'additionalProperties'],
};
const holdsActions = (schema: Schema): boolean => (schema.items ?? schema).role === 'action';
const isFieldKind = (schema: Schema): boolean =>
  `${schema.enum}` === `${fieldList.items.properties.kind.enum}`;
const isEmpty = (record: object = {}): boolean => Object.keys(record).length === 0;

function offeredBlocks(offer: Offer): BlockDefinition[] {
  const { registry = defaultRegistry, kinds, actions } = offer;
  const drawable = kinds && new Set(kinds.map(looseKind));
  const needsActions = ({ required = [], properties = {} }: Schema): boolean =>
    required.some((field) => holdsActions(properties[field] ?? {}));
  return registry.blocks.filter(
    ({ kind, deprecated, schema }) =>
      !deprecated &&
      (drawable?.has(looseKind(kind)) ?? true) &&
      !(isEmpty(actions) && needsActions(schema)) &&
      (kind !== controls.kind || offersLive(offer)),
  );
}

/**
 * Nested blocks and actions point back at their one full description in words. `$ref` would fail on some
 * model families, and inlining would multiply the size.
 */
function offeredSchema(schema: Schema, offer: Offer): Schema {
  if (schema.role === 'blocks') return { type: 'array', items: { type: 'object' }, description: 'Blocks' };
  if (schema.role === 'action') return { type: 'object', description: 'An action' };
  const result = Object.fromEntries(
    Object.entries(schema).filter(([keyword]) => !privateKeyword.test(keyword)),
  );
  // Sliders came with live answers.
  if (schema.enum && isFieldKind(schema) && !offersLive(offer))
    result.enum = schema.enum.filter((kind) => kind !== 'slider');
  if (schema.items) result.items = offeredSchema(schema.items, offer);
  if (typeof schema.additionalProperties === 'object')
    result.additionalProperties = offeredSchema(schema.additionalProperties, offer);
  if (schema.properties) {
    const usable = ([name, field]: [string, Schema]): boolean =>
      !(field.deprecated && !schema.required?.includes(name)) &&
      !(holdsActions(field) && isEmpty(offer.actions)) &&
      !(field.role === 'data' && !offer.data && !offersLive(offer)) &&
      !(field.role === 'selection' && !offersLive(offer));
    const fields = Object.entries(schema.properties).filter(usable);
    result.properties = Object.fromEntries(
      fields.map(([name, field]) => [name, offeredSchema(field, offer)]),
    );
  }
  return Array.isArray(result.type) ? asUnion(result) : result;
}

/** Gemini refuses a list of types, and every provider takes `anyOf`. */
function asUnion({ type: types, ...rest }: Schema): Schema {
  const keywords = Object.entries(rest);
  const pick = (wanted: (keyword: string) => boolean): Schema =>
    Object.fromEntries(keywords.filter(([keyword]) => wanted(keyword)));
  const anyOf = (types as string[]).map((type) => ({
    type,
    ...pick((keyword) => !!keywordsOfType[type]?.includes(keyword)),
  }));
  return { anyOf, ...pick((keyword) => !Object.values(keywordsOfType).flat().includes(keyword)) };
}

/** `type` is listed first because a model tends to follow the order, and a slot waits for its kind. */
function variant(type: string, description: string, { properties, required = [] }: Schema): Schema {
  return {
    description,
    properties: { type: { enum: [type] }, ...properties },
    required: ['type', ...required],
  };
}

/** Only the first block that has the list of inputs spells it out. */
function withFieldsOnce(block: BlockDefinition, blocks: BlockDefinition[]): Schema {
  const { schema } = block;
  const first = blocks.find(({ schema }) => schema.properties?.fields === fieldList);
  if (schema.properties?.fields !== fieldList || first === block) return schema;
  const fields: Schema = { type: 'array', items: { type: 'object' }, description: `As in ${first!.kind}` };
  return { ...schema, properties: { ...schema.properties, fields } };
}

function describeActions(actions: NonNullable<Offer['actions']>): string {
  const lines = Object.entries(actions).map(([type, { description, params }]) => {
    // Printed and not walked: a page may have sent it.
    const schema = params && JSON.stringify({ ...params, $schema: undefined });
    return `\n- ${type}: ${description}${schema ? ` params: ${schema}` : ''}`;
  });
  return `\nAn action is {"type","label","params"}. Only these types exist:${lines.join('')}`;
}

/** The one tool that the model calls. Its schema has no recursion and no `$defs`, so every family takes it. */
export function toolSpec(offer: Offer = {}): ToolSpec {
  const blocks = offeredBlocks(offer);
  const anyOf = blocks.map((block) =>
    variant(block.kind, block.description, offeredSchema(inlineRefs(withFieldsOnce(block, blocks)), offer)),
  );
  const description =
    'Blocks in reading order. Any block may have an id; a later block with that id replaces it.' +
    (offer.actions && !isEmpty(offer.actions) ? describeActions(offer.actions) : '');
  return {
    name: toolName,
    // It is offered even so, since a history that holds calls of it is refused without it.
    description: anyOf.length
      ? 'Shows the user an answer made of UI blocks.'
      : 'Not available here. Reply in Markdown.',
    schema: {
      type: 'object',
      properties: {
        [blocksKey]: {
          type: 'array',
          description,
          items: { type: 'object', ...(anyOf.length > 0 && { anyOf }) },
        },
        fallback_text: { type: 'string', description: 'The answer in one sentence' },
      },
      required: [blocksKey],
    },
  };
}
