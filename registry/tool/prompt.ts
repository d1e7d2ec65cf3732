import { defaultRegistry } from '../blocks/index.js';
import { toolName } from '../names.js';
import { offersLive, offersQueries, type Offer, type OfferedData } from './offer.js';

// A page may have sent the list, so nothing but a host name reaches the prompt.
const hostName = /^(\*\.)?[a-z\d.-]{1,100}(:\d{1,5})?$/i;

function hostRule(subject: string, hosts: readonly string[] | undefined): string {
  if (!hosts || hosts.includes('*')) return '';
  const names = hosts.filter((host) => host !== 'self' && hostName.test(host));
  return `${subject} work only on ${['this site', ...names].join(', ')}.`;
}

const diagramRule = 'For a flow, org chart, sequence, states or ER, write a ```mermaid fence in Markdown.';

const liveRules = `\
Compute figures, never work them out yourself: any value in a block may be {"expr":"JavaScript expression"}, \
and follows the user's input. A block or field with "when":"expression" (right after type) shows only if true. \
In scope: fields by name; let names, which data_ref takes too; data sets as arrays of row objects; the name in a \
block's select, for the clicked row (with multiple, rows) or item object, or chart label, or null. \
Number and slider fields give numbers, toggles \
booleans, others strings; empty is null ('' for text), so give defaults. Cells act as in SQL: null propagates and \
aggregates skip it; times are ISO in the user's zone, so at.slice(0,7) is the month. No statements, new, Date or \
regex. Also: sum/avg/min/max/median/distinct(list,fn?), group(list,fn) gives [{key,rows}], sortBy(list,fn,'desc'?), \
range(from,to,step?) inclusive, round(x,digits?), today(), addDays(iso,n), daysBetween(from,to), weekday(iso) from \
Sunday=0. As text: number(x,digits?), percent(fraction,digits?), money(x,currency,digits?), where digits may be \
'compact'; date/time/dateTime(iso). Example: \
{"type":"controls","fields":[{"name":"n","label":"Guests","kind":"slider","default":"4"}]},\
{"type":"let","values":{"cost":"n*25"}},{"type":"text_block","text":{"expr":"money(cost,'USD')"}}`;

const queryRules = `\
A set marked "query only" has no rows in the page. A table's data_ref pages through it. Otherwise use query(name,q) \
in expressions: it gives row objects, and runs again when an input changes. Example: \
query('orders',{where:{region:pick,day:{gte:from}},by:{Month:'month(day)'},values:{Revenue:'sum(total)'},sort:'-Revenue',limit:10}). \
where: an object, or a list of them; a key is a column or by formula; a value is one value, a list, or \
{gt,gte,lt,lte,not,has,empty}; null, '', [] and 'All' filter nothing. by: a column, \
day/week/month/quarter/year/weekday(column) or bin(column,width); labels are like 2026-03-02, 2026-03, 2026-Q1, and \
empty periods are filled. values: sum/avg/min/max/countDistinct(…) or count(), with + - * /. With no by, one row; \
with neither, the rows. Too many rows fail, so group or limit. If you have the query tool, use it to learn a \
column's words or range, and before you state a figure in prose.`;

const lookupRule = (tools: readonly string[]): string =>
  `In expressions, lookup(tool,params) gives a tool's result or row objects, again when an input changes. Only for: ${tools.join(', ')}.`;

const identifier = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u;

function setLine(name: string, set: OfferedData, live: boolean): string {
  const { headers, description, queried } = set;
  // Only expressions need to know the values.
  const { rowCount, columns } = live ? set : ({} as Partial<OfferedData>);
  const held = headers.map(
    (header, at) => JSON.stringify(header) + (columns?.[at] ? `: ${columns[at]}` : ''),
  );
  const notes = [
    queried && 'query only',
    rowCount !== undefined && `${rowCount} rows`,
    live && !queried && !identifier.test(name) && `sets[${JSON.stringify(name)}] in expressions`,
    live && rowCount === undefined && 'values unknown: group by a column, never guess its words',
  ].filter(Boolean);
  const rest = [notes.length && `(${notes.join('; ')})`, description].filter(Boolean);
  return [`- ${name}: [${held.join(columns ? '; ' : ',')}]`, ...rest].join(' ');
}

/** When and how to call the tool. */
export const generalRules = ({ registry = defaultRegistry }: Offer): string =>
  `Call ${toolName} when structure helps the user; otherwise reply in Markdown. The user sees the blocks, ` +
  `so do not repeat them. Write "type" first in each block, and nest at most ${registry.policy.maxDepth} deep. ` +
  'Never invent a URL, and never ask for a password.';

/** A paragraph for each feature that is on offer. */
export function offerRules(offer: Offer): string[] {
  const { data = {}, linkHosts, imageHosts, diagrams = true, liveTools = [] } = offer;
  const live = offersLive(offer);
  const sets = Object.entries(data).map(([name, set]) => setLine(name, set, live));
  return [
    hostRule('Links', linkHosts),
    hostRule('Images', imageHosts),
    diagrams ? diagramRule : '',
    live ? liveRules : '',
    offersQueries(offer) ? queryRules : '',
    live && liveTools.length ? lookupRule(liveTools) : '',
    sets.length ? 'Name a data set in data_ref instead of typing its rows. Sets and their columns:' : '',
    ...sets,
  ].filter(Boolean);
}

/** The part of the system prompt that explains the tool. */
export const toolPrompt = (offer: Offer = {}): string =>
  [generalRules(offer), ...offerRules(offer)].join('\n');
