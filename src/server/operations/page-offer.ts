import type { Offer, OfferedData } from '../../../registry/tool/offer.js';
import { longestColumnText } from '../../data/describe-data.js';
import type { BodyOf } from '../../wire/operations.js';

type ChatBody = BodyOf<'chat'>;

const maxHosts = 50;
const offeredName = /^[\p{L}\p{N}][\p{L}\p{N} _.:/-]{0,63}$/u;

/** So that a description cannot pose as further entries of the list that the model reads. */
const onOneLine = (text: string): string => text.replace(/\s+/g, ' ');

/** The entries with a plain name that fit in `budget` characters of JSON, each as `read` gives it. */
function within<Given, Entry>(
  budget: number,
  announced: Record<string, Given>,
  read: (given: Given) => Entry,
): Record<string, Entry> {
  const entries = Object.entries(announced).map(([name, given]) => [name, read(given)] as const);
  return Object.fromEntries(
    entries.filter((entry) => {
      const { length } = JSON.stringify(entry);
      const fits = offeredName.test(entry[0]) && length <= budget;
      if (fits) budget -= length;
      return fits;
    }),
  );
}

/** Descriptions of columns take only the room that the names leave, so that none crowds a set out. */
function offeredSets(budget: number, announced: ChatBody['data'] = {}): Record<string, OfferedData> {
  const sets = within(budget, announced, ({ headers }): OfferedData => ({ headers }));
  budget -= JSON.stringify(sets).length;
  for (const [name, set] of Object.entries(sets)) {
    const { columns, row_count } = announced[name]!;
    set.rowCount = row_count;
    if (columns && (budget -= JSON.stringify(columns).length) >= 0)
      set.columns = columns.map((text) => onOneLine(text.slice(0, longestColumnText)));
  }
  return sets;
}

const plainHosts = (hosts: readonly string[] | undefined): string[] | undefined =>
  hosts?.filter((host) => /^[\w*.:[\]-]{1,100}$/.test(host)).slice(0, maxHosts);

/** What a page says that it can draw, allows and supplies, cut to what may go into the prompt. */
export const pageOffer = (body: ChatBody, budget: number): Offer => ({
  kinds: body.kinds,
  linkHosts: plainHosts(body.link_hosts),
  imageHosts: plainHosts(body.image_hosts),
  data: offeredSets(budget, body.data),
  actions: within(budget, body.actions ?? {}, ({ description = '', params }) => ({
    description: onOneLine(description),
    params,
  })),
});
