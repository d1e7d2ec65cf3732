import { block, type Props } from '../definition.js';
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

/** The words of a step that is written as an object. */
function labelOf(step: unknown): unknown {
  const { label, title, name, text: words } = Object(step) as Props;
  return typeof step === 'object' ? (label ?? title ?? name ?? words) : undefined;
}

export const progress = block({
  kind: 'progress',
  aliases: ['progress_bar'],
  tag: 'genui-progress',
  description: 'A value out of max (100), or the current one of steps, from 1.',
  height: 80,
  schema,
  reshape(raw) {
    const { steps } = raw;
    if (!Array.isArray(steps) || !steps.some(labelOf)) return undefined;
    return { ...raw, steps: steps.map((step: unknown) => labelOf(step) ?? step) };
  },
  refine(props: Progress, { whole, faults, flag }) {
    // With a step missing, `value` would point at the wrong one, or be read as a percentage.
    if (!whole || faults.some(({ field }) => field?.startsWith('steps'))) return undefined;
    if (props.steps?.length) return props;
    if (props.max === undefined) return props.value > 0 && props.value < 1 ? { ...props, max: 1 } : props;
    return props.max > 0 ? props : void flag('invalid-field', 'max');
  },
  toMarkdown({ value, max, steps }: Progress, { fields, list }) {
    const state = steps?.length
      ? list(
          steps.map(
            (step, at) => `[${at + 1 < value ? 'x' : ' '}] ${at + 1 === value ? `**${step}**` : step}`,
          ),
        )
      : `${percentOf(value, max)}%${max && max !== 1 ? ` (${value} / ${max})` : ''}`;
    return [fields('value', 'max', 'steps', 'caption'), state, fields('title', 'value', 'max', 'steps')].join(
      '\n\n',
    );
  },
});
