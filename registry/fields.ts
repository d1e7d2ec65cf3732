/** A short value. Numbers and booleans are read too, as they were written. */
export const text = { type: 'string' } as const;

export const title = { type: 'string', asText: 'heading' } as const;

/** Steers how a block is drawn, and says nothing to a reader. */
export const setting = { asText: 'none' } as const;

export const markdown = { type: 'string', role: 'prose', description: 'Markdown' } as const;

export const currency = { type: 'string', pattern: '^[A-Za-z]{3}$' } as const;

export const digits = { ...setting, type: 'integer', description: 'Decimals' } as const;

export const compact = { ...setting, type: 'boolean', description: '1.2M' } as const;

export const image = { type: 'string', role: 'image' } as const;

/** An address that a block's title leads to. */
export const link = { type: 'string', role: 'link', aliases: ['link', 'href'] } as const;

export const icon = {
  type: 'string',
  asText: 'none',
  description: 'Lucide name, emoji or initials',
} as const;

export const tones = ['neutral', 'info', 'success', 'warning', 'danger'] as const;

/** Its tone is any word, so that an unknown one costs only the colour. */
export const badge = {
  type: ['string', 'object'],
  role: 'badge',
  properties: { text: { ...text, aliases: ['label'] }, tone: { ...text, ...setting, examples: tones } },
  required: ['text'],
} as const;

export const children = { type: 'array', role: 'blocks', aliases: ['blocks'] } as const;

export const dataRef = { type: 'string', role: 'data', description: 'Name of a listed data set' } as const;

export const selection = { type: 'string', role: 'selection', asText: 'none' } as const;

export const action = {
  type: 'object',
  role: 'action',
  // `style` takes any value, so that one that is unknown does not cost the block its actions.
  properties: {
    type: text,
    label: text,
    params: { role: 'verbatim' },
    url: { type: 'string', role: 'link' },
    style: setting,
  },
  required: ['type'],
} as const;

export const actions = { type: 'array', items: action } as const;
