import type { Field } from '../../../registry/forms/field-kinds.js';

export interface Step {
  /** As the model wrote it. Empty for the fields before the first that has one. */
  page: string;
  fields: Field[];
}

/** A field with no `page` is in the step of the one before. A step whose fields are all hidden is skipped. */
export function stepsOf(fields: readonly Field[], shown: readonly Field[]): Step[] {
  const byName = new Map(shown.map((field) => [field.name, field]));
  const steps = new Map<string, Step>();
  let page = '';
  for (const field of fields) {
    page = field.page ?? page;
    if (!steps.has(page)) steps.set(page, { page, fields: [] });
    const drawn = byName.get(field.name);
    if (drawn) steps.get(page)!.fields.push(drawn);
  }
  return [...steps.values()].filter((step) => step.fields.length);
}

/** A bare number says no more than the count of steps does. */
export const titleOf = ({ page }: Step): string => (/^\d+$/.test(page) ? '' : page);
