import { defaultRegistry } from '../blocks/index.js';
import { controlsKind, looseKind } from '../names.js';
import type { Schema } from '../schema/schema.js';
import { inlineRefs } from './inline-refs.js';
import { offersActions, offersButtons, offersLive, type Offer } from './offer.js';
import type { OfferedBlock } from './signatures.js';

/** Whether the offer has what the field needs. */
function isUsable({ role, items }: Schema, offer: Offer): boolean {
  // A field of one action submits its block, which only a declared action can do.
  if (role === 'action') return offersActions(offer);
  if (items?.role === 'action') return offersButtons(offer);
  if (role === 'selection') return offersLive(offer);
  return role !== 'data' || !!offer.data || offersLive(offer);
}

function withUsableFields(schema: Schema, offer: Offer): Schema {
  const { items, properties, required = [] } = schema;
  const fields = Object.entries(properties ?? {})
    .filter(([name, field]) => required.includes(name) || (!field.deprecated && isUsable(field, offer)))
    // The default of a required field is a repair, and not something for the model to rely on.
    .map(([name, { default: value, ...field }]): [string, Schema] => [
      name,
      withUsableFields(
        value === undefined || required.includes(name) ? field : { ...field, default: value },
        offer,
      ),
    ]);
  return {
    ...schema,
    ...(items && !Array.isArray(items) && { items: withUsableFields(items, offer) }),
    ...(properties && { properties: Object.fromEntries(fields) }),
  };
}

/** Every block takes a `title`, so a block lists its own only if there is more to say of it. */
function withoutPlainTitle(schema: Schema): Schema {
  const { title, ...properties } = schema.properties ?? {};
  const isPlain = title?.asText === 'heading' && !title.description && !schema.required?.includes('title');
  return isPlain ? { ...schema, properties } : schema;
}

/** The blocks and fields that the model can use under `offer`. */
export function offeredBlocks(offer: Offer): OfferedBlock[] {
  const { registry = defaultRegistry, kinds } = offer;
  const drawable = kinds && new Set(kinds.map(looseKind));
  return registry.blocks
    .filter(
      ({ kind, deprecated, schema: { required = [], properties = {} } }) =>
        !deprecated &&
        (drawable?.has(looseKind(kind)) ?? true) &&
        (kind !== controlsKind || offersLive(offer)) &&
        required.every((name) => isUsable(properties[name] ?? {}, offer)),
    )
    .map(({ kind, description, schema }) => ({
      kind,
      description,
      schema: withoutPlainTitle(withUsableFields(inlineRefs(schema), offer)),
    }));
}
