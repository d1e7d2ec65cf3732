import { setTimeout as sleep } from 'node:timers/promises';
import type { ScriptedAnswer } from '../../providers/bedrock/stand-in/index.js';
import { defineTool, withSources, type Tool } from '../../server/index.js';

const pages = [
  {
    title: 'Warranty',
    url: 'https://example.com/help/warranty',
    quote: 'Grinders and kettles are covered for two years from delivery.',
  },
  {
    title: 'Repairs and spare parts',
    url: 'https://example.com/help/repairs',
    quote: 'Burrs wear with use and are not covered. A new set costs $24.',
  },
];

/** It is slow on purpose, so that there is time to see it at work. */
export const searchHelp: Tool = defineTool({
  description: "Searches the shop's help pages, on warranty and repairs.",
  label: 'Searching the help pages',
  async run(_, { progress, signal }) {
    for (const section of [1, 2, 3]) {
      progress(`section ${section} of 3`);
      await sleep(1000, undefined, { signal });
    }
    return withSources('Two pages match.', pages);
  },
});

/** The scripted answer that looks something up first. */
export const lookup = {
  starter: 'Look up the warranty',
  keywords: /warrant|guarantee|repair|look.?up|\bsource|保修/i,
  call: { content: [{ tool: 'search_help', input: '{}' }] } satisfies ScriptedAnswer,
  answer: {
    content: [
      {
        text:
          'Grinders and kettles have a **two-year warranty** from the day of delivery [1]. It does not cover the burrs, ' +
          `which wear with use [2]. You can [order a new set](${pages[1]!.url}) for $24.`,
      },
    ],
  } satisfies ScriptedAnswer,
};
