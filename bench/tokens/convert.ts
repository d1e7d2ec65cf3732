// Says an OpenUI program with our catalog, by one rule for each component. Sizes, gaps and variants are dropped.
import type { Call } from './read-openui.js';

type Block = { type: string; text?: string; tone?: string; children?: Block[] } & Record<string, unknown>;
type Rule = (...args: never[]) => Block | Block[];

const text = (markdown: string, tone?: string): Block => ({ type: 'text_block', tone, text: markdown });
const isProse = (block?: Block): boolean => block?.type === 'text_block' && !block.tone;
const callout = (tone: string, title: string, body: string): Block => text(`**${title}**\n${body}`, tone);
const actionType = (action: string): string => action.split(':')[1]!;
const form = (fields: object[], type = 'save'): Block => ({ type: 'form', fields, action: { type } });

const chart =
  (chart_type: string) =>
  (labels: string[], series: Call[], _: string, x_label: string, y_label: string): Block => ({
    type: 'chart',
    chart_type,
    x_label,
    y_label,
    labels,
    series: series.map(({ args: [name, values] }) => ({ name, values })),
  });

function field({ args: [label, control] }: Call): object {
  const { name: component, args } = control as unknown as Call;
  const required = (args[3] as string[] | undefined)?.includes('required') || undefined;
  const common = { name: args[0], label, required };
  if (component !== 'Select')
    return { ...common, kind: component === 'TextArea' ? 'textarea' : args[2], placeholder: args[1] };
  const options = (args[1] as unknown as Call[]).map(({ args: [value, label] }) => ({ value, label }));
  return { ...common, kind: 'select', placeholder: args[2], options };
}

function card([first, ...rest]: Call[]): Block | Block[] {
  if (first!.name !== 'CardHeader') {
    const lines = [first!, ...rest];
    if (lines.length !== 3 || lines.some(({ name }) => name !== 'TextContent')) return blocks(lines);
    const [label, value, change] = lines.map(({ args }) => args[0]);
    return { type: 'stats', items: [{ label, value, change }] };
  }
  const [title, subtitle] = first!.args;
  const inside = blocks(rest);
  if (/chart|table/.test(inside[0]?.type ?? ''))
    return inside.with(0, { ...inside[0]!, title: `${title}: ${subtitle}` });
  const body = isProse(inside[0]) ? inside.shift()!.text : undefined;
  return { type: 'card', title, subtitle, body, children: inside.length ? inside : undefined };
}

function stack(children: Call[], direction?: string): Block | Block[] {
  const inside = blocks(children);
  if (direction !== 'row') return inside;
  if (inside.every(({ type }) => type === 'stats'))
    return { type: 'stats', items: inside.flatMap(({ items }) => items) };
  const shallow = inside.every(
    ({ type, children }) => type === 'card' && !children?.some((one) => one.children),
  );
  return shallow ? { type: 'card_list', layout: 'grid', children: inside } : inside;
}

const rules: Record<string, Rule> = {
  Stack: stack,
  Card: card,
  TextContent: (words: string, size = '') =>
    text(size === 'large-heavy' ? `## ${words}` : size === 'small-heavy' ? `**${words}**` : words),
  MarkDownRenderer: (markdown: string) => text(markdown),
  Tag: (words: string) => text(words),
  TagBlock: (tags: string[]) => text(tags.join(' · ')),
  Callout: callout,
  TextCallout: callout,
  Separator: () => [],
  Accordion: (items: Call[]) =>
    items.flatMap(({ args: [, title, content] }) => [text(`**${title}**`), ...blocks(content!)]),
  Tabs: (items: Call[]) => ({
    type: 'tabs',
    tabs: items.map(({ args: [, label, content] }) => ({ label, children: blocks(content!) })),
  }),
  Table: (columns: Call[], rows: unknown[][]) => ({
    type: 'table',
    headers: columns.map(({ args }) => args[0]),
    rows,
  }),
  BarChart: chart('bar'),
  LineChart: chart('line'),
  PieChart: (slices: Call[], chart_type: string) => ({
    type: 'chart',
    chart_type,
    labels: slices.map(({ args }) => args[0]),
    series: [{ name: 'Share', values: slices.map(({ args }) => args[1]) }],
  }),
  ImageGallery: (images: Record<string, string>[]) => ({
    type: 'horizontal_scroll_area',
    children: images.map(({ src, alt, details }) => ({
      type: 'card',
      image_url: src,
      title: alt,
      body: details,
    })),
  }),
  Buttons: (buttons: Call[]) => ({
    type: 'action_bar',
    actions: buttons.map(({ args: [label, action] }) => ({ type: actionType(action!), label })),
  }),
  Form: (name: string, controls: Call[], buttons?: Call) => {
    const [submit, ...others] = (buttons?.args[0] ?? []) as Call[];
    const own = { ...form(controls.map(field), name), submit_label: submit?.args[0] };
    return others.length ? [own, rules.Buttons!(others as never) as Block] : own;
  },
  RadioGroup: (name: string, items: Call[], chosen: string) => {
    const options = items.map(({ args: [label, help, value] }) => ({ value, label: `${label}: ${help}` }));
    return form([{ name, label: name, kind: 'radio', required: true, default: chosen, options }]);
  },
  SwitchGroup: (items: Call[]) =>
    form(
      items.map(({ args: [label, help, name, , on] }) => ({
        name,
        label,
        kind: 'switch',
        help,
        default: on,
      })),
    ),
};

/** Neighbouring paragraphs share one text block. */
function blocks(calls: Call[]): Block[] {
  const joined: Block[] = [];
  for (const block of calls.flatMap(({ name, args }) => rules[name]!(...args))) {
    if (isProse(block) && isProse(joined.at(-1))) joined.at(-1)!.text += `\n\n${block.text}`;
    else joined.push(block);
  }
  return joined;
}

export const convert = (root: Call): string => JSON.stringify({ blocks: blocks([root]) });
