import { setAction } from '../forms/set-action.js';
import { blocksKey, toolName } from '../names.js';
import type { Schema } from '../schema/schema.js';
import { offersButtons, offersLive, type Offer } from './offer.js';
import { offeredBlocks } from './offered-blocks.js';
import { generalRules, offerRules } from './prompt.js';
import { describeBlocks } from './signatures.js';

export interface ToolSpec {
  name: string;
  description: string;
  schema: Schema;
}

const setButton = `- ${setAction}: Changes fields, or values that a let declares as "state":{"n":0}, in the page. params: {"n":{"expr":"n+1"}}`;

function describeActions(offer: Offer): string {
  const { actions = {} } = offer;
  const declared = Object.entries(actions).map(([type, { description, params }]) => {
    // Printed and not walked: a page may have sent it.
    const schema = params && JSON.stringify({ ...params, $schema: undefined });
    return `- ${type}: ${description}${schema ? ` params: ${schema}` : ''}`;
  });
  return [
    'Action{type*,label*,params,style:primary|quiet} A button. Only these types exist:',
    ...declared,
    '- link: Opens url, which it has in place of params.',
    ...(offersLive(offer) ? [setButton] : []),
  ].join('\n');
}

const revisionFields: Record<string, Schema> = {
  revises: {
    type: 'boolean',
    description:
      'To change your last answer, write this first, and only the blocks that change. With a known id, a block ' +
      'replaces that block, or with no type changes only the fields given; there, change a list by ' +
      '{index or name: change}, where a new key appends and null removes. Any other block is added last. ' +
      '"before":id places or moves one',
  },
  remove: { type: 'array', items: { type: 'string' }, description: 'With revises: ids' },
};

/**
 * The schema says only that blocks are objects, and the description of `blocks` says the rest. Providers and
 * chat templates drop or refuse parts of a nested schema, and a host that enforces one would refuse a whole
 * answer for one `{"expr"}` or one slip. They all pass on the description of a top-level field.
 */
function buildSpec(offer: Offer, description: string, rules: string[]): ToolSpec {
  const blocks = offeredBlocks(offer);
  const reference = [
    'Blocks in reading order. A Block is {"type":…,…fields}, and may have a title and an id. ' +
      'A later block with the same id replaces it.',
    describeBlocks(blocks),
    ...(offersButtons(offer) ? [describeActions(offer)] : []),
    ...rules,
  ];
  return {
    name: toolName,
    // With no blocks it is still offered, as providers refuse a history that calls a tool which is not.
    description: blocks.length ? description : 'Not available here. Reply in Markdown.',
    schema: {
      type: 'object',
      properties: {
        ...(offer.revisable && revisionFields),
        [blocksKey]: {
          type: 'array',
          items: { type: 'object' },
          ...(blocks.length > 0 && { description: reference.join('\n') }),
        },
        fallback_text: { type: 'string', description: 'The answer in one sentence' },
      },
      required: [blocksKey],
    },
  };
}

const purpose = 'Shows the user an answer made of UI blocks.';

/** The one tool that the model calls. `toolPrompt` goes with it, in the system prompt. */
export const toolSpec = (offer: Offer = {}): ToolSpec => buildSpec(offer, purpose, []);

/**
 * The tool with its prompt inside, for a chat whose system prompt is not ours. Its description is short whatever
 * is offered, as Azure OpenAI refuses more than 1,024 characters and Claude Code cuts at 2,048.
 */
export const toolSpecWithPrompt = (offer: Offer = {}): ToolSpec =>
  buildSpec(offer, `${purpose} ${generalRules(offer)}`, offerRules(offer));
