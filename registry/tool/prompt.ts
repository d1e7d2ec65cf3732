import { defaultRegistry } from '../blocks/index.js';
import { toolName } from '../names.js';
import type { Offer } from './offer.js';

// A page may have sent the list, so nothing but a host name reaches the prompt.
const hostName = /^(\*\.)?[a-z\d.-]{1,100}(:\d{1,5})?$/i;

function hostRule(subject: string, hosts: readonly string[] | undefined): string {
  if (!hosts || hosts.includes('*')) return '';
  const names = hosts.filter((host) => host !== 'self' && hostName.test(host));
  return ` ${subject} work only on ${['this site', ...names].join(', ')}.`;
}

/** The part of the system prompt that explains the tool. */
export function toolPrompt({
  registry = defaultRegistry,
  data = {},
  linkHosts,
  imageHosts,
}: Offer = {}): string {
  const sets = Object.entries(data).map(
    ([name, { headers, description }]) =>
      `\n- ${name}: ${JSON.stringify(headers)}${description ? ` ${description}` : ''}`,
  );
  return (
    `Call ${toolName} when structure helps the user; otherwise reply in Markdown. The user sees the blocks, ` +
    `so do not repeat them. Write "type" first in each block, and nest at most ${registry.policy.maxDepth} deep. ` +
    'Never invent a URL, and never ask for a password.' +
    hostRule('Links', linkHosts) +
    hostRule('Images', imageHosts) +
    (sets.length
      ? `\nName a data set in data_ref instead of typing its rows. Sets and their columns:${sets.join('')}`
      : '')
  );
}
