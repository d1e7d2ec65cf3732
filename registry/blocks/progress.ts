import { block } from '../definition.js';
import { text, title } from '../fields.js';
import type { ValueOf } from '../schema/props.js';

const schema = {
  type: 'object',
  properties: {
    title: { ...title, aliases: ['label'] },
    value: { type: 'number', aliases: ['current'] },
    max: { type: 'number', aliases: ['goal', 'total', 'target'] },
    steps: { type: 'array', items: text },
    caption: { ...text, asText: 'bare', aliases: ['description', 'subtitle'] },
  },
  required: ['value'],
} as const;

type Progress = ValueOf<typeof schema>;

/** The share of the goal, in whole percent. Only what is complete reads as 100, and only nothing as 0. */
export function percentOf(value: number, max = 100): number {
  const exact = (100 * value) / max;
  return exact > 0 && exact < 100 ? Math.min(99, Math.max(1, Math.round(exact))) : Math.round(exact);
}

export const progress = block({
  kind: 'progress',
  tag: 'genui-progress',
  description: 'A value out of max (100), or the current one of steps, from 1.',
  height: 80,
  schema,
  refine(props: Progress, { whole, flag }) {
    if (!whole) return undefined;
    return (props.max ?? 1) > 0 || props.steps?.length ? props : void flag('invalid-field', 'max');
  },
  toMarkdown({ value, max, steps }: Progress, { fields, list }) {
    const state = steps?.length
      ? list(
          steps.map(
            (step, at) => `[${at + 1 < value ? 'x' : ' '}] ${at + 1 === value ? `**${step}**` : step}`,
          ),
        )
      : `${percentOf(value, max)}%${max ? ` (${value} / ${max})` : ''}`;
    return [fields('value', 'max', 'steps', 'caption'), state, fields('title', 'value', 'max', 'steps')].join(
      '\n\n',
    );
  },
});
