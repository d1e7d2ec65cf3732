import { controls } from '../blocks/controls.js';
import { defaultRegistry } from '../blocks/index.js';
import type { BlockDefinition } from '../definition.js';
import { fieldKindNames } from '../forms/field-kinds.js';
import { fieldList } from '../forms/form-fields.js';
import { blocksKey, letKind, looseKind, toolName } from '../names.js';
import { fieldsWithRole, type Schema } from '../schema/schema.js';
import { asFirstReleased } from './first-release.js';
import { inlineRefs } from './inline-refs.js';
import { offersLive, type Offer } from './offer.js';

export interface ToolSpec {
  name: string;
  description: string;
  schema: Schema;
}

const privateKeyword = /^(aliases|role|asText|inline|keepsEmpty|joinsList|deprecated|\$schema)$/;
const keywordsOfType: Record<string, string[]> = {
  array: ['items'],
  object: ['properties', 'required', 'additionalProperties'],
};
const badgesAndIcons =
  ' A badge is {text,tone}. A tone is neutral, info, success, warning or danger. An icon is a Lucide name, an emoji or initials.';
const holdsActions = (schema: Schema): boolean => (schema.items ?? schema).role === 'action';
const isFieldKind = ({ examples }: Schema): boolean => `${examples}` === `${fieldKindNames}`;
const isEmpty = (record: object = {}): boolean => Object.keys(record).length === 0;

/** A page of the first release, which lacks `controls`, knows ten kinds of field and one kind of button. */
const isFirstRelease = ({ kinds }: Offer): boolean =>
  !!kinds && !kinds.some((kind) => [controls.kind, letKind].includes(looseKind(kind)));

/** With no action declared, a button can still lead to a host that the page lists. */
const offersButtons = (offer: Offer): boolean =>
  !isEmpty(offer.actions) || (!!offer.linkHosts?.length && !isFirstRelease(offer));

/** A field of one action submits its block, which a link cannot do. */
const lacksActions = (field: Schema, offer: Offer): boolean =>
  holdsActions(field) && (field.items ? !offersButtons(offer) : isEmpty(offer.actions));

function offeredBlocks(offer: Offer): BlockDefinition[] {
  const { registry = defaultRegistry, kinds } = offer;
  const drawable = kinds && new Set(kinds.map(looseKind));
  const needsActions = ({ required = [], properties = {} }: Schema): boolean =>
    required.some((field) => lacksActions(properties[field] ?? {}, offer));
  return registry.blocks.filter(
    ({ kind, deprecated, schema }) =>
      !deprecated &&
      (drawable?.has(looseKind(kind)) ?? true) &&
      !needsActions(schema) &&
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
  if (isFieldKind(schema))
    return { type: 'string', enum: fieldKindNames.slice(0, isFirstRelease(offer) ? 10 : undefined) };
  if (schema.role === 'badge') return { type: 'object' };
  const result = Object.fromEntries(
    Object.entries(schema).filter(([keyword]) => !privateKeyword.test(keyword)),
  );
  if (schema.items) result.items = offeredSchema(schema.items, offer);
  if (typeof schema.additionalProperties === 'object')
    result.additionalProperties = offeredSchema(schema.additionalProperties, offer);
  if (schema.properties) {
    const usable = ([name, field]: [string, Schema]): boolean =>
      !(field.deprecated && !schema.required?.includes(name)) &&
      !lacksActions(field, offer) &&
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

const linkButton = '\n- link: Opens a page. It has "url" in place of params.';

function describeActions(offer: Offer): string {
  const lines = Object.entries(offer.actions ?? {}).map(([type, { description, params }]) => {
    // Printed and not walked: a page may have sent it.
    const schema = params && JSON.stringify({ ...params, $schema: undefined });
    return `\n- ${type}: ${description}${schema ? ` params: ${schema}` : ''}`;
  });
  const [style, link] = isFirstRelease(offer)
    ? ['', '']
    : [', with "style":"primary" on the main one or "quiet" on a minor one', linkButton];
  return `\nAn action is {"type","label","params"}${style}. Only these types exist:${lines.join('')}${link}`;
}

/** The one tool that the model calls. Its schema has no recursion and no `$defs`, so every family takes it. */
export function toolSpec(offer: Offer = {}): ToolSpec {
  const blocks = offeredBlocks(offer).map((block) =>
    isFirstRelease(offer) ? asFirstReleased(block) : block,
  );
  const anyOf = blocks.map((block) =>
    variant(block.kind, block.description, offeredSchema(inlineRefs(withFieldsOnce(block, blocks)), offer)),
  );
  const description =
    'Blocks in reading order. Any block may have an id; a later block with that id replaces it.' +
    (blocks.some(({ schema }) => fieldsWithRole(schema, 'badge').length) ? badgesAndIcons : '') +
    (offersButtons(offer) ? describeActions(offer) : '');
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
