import { html, nothing } from 'lit';
import type { Answer } from '../../../src/answer/answer.js';
import { formatTime } from '../../../src/data/format-time.js';
import type { DataReplies, DataRequest } from '../../../src/data/query/request.js';
import type { Environment } from '../../base/context.js';
import type { GenuiElement } from '../../base/genui-element.js';
import { request } from '../../base/request.js';
import { visitorId } from '../../shared/visitor.js';
import { queryStrings } from './query.strings.js';
import { adoptQueryStyles } from './query.styles.js';

/** Sends an answer's queries and lookups to the page's endpoint. */
export async function askServer(
  environment: Environment,
  answer: Answer,
  queries: DataRequest[],
  timeZone: string,
  signal?: AbortSignal,
): Promise<DataReplies> {
  const { endpoint, visitor = visitorId } = environment;
  if (!endpoint) throw new Error('The page has no endpoint.');
  const body = {
    op: 'query',
    conversation: answer.start?.conversation,
    visitor: visitor(false),
    time_zone: timeZone,
    queries,
  };
  const response = await request(endpoint, environment, body, { signal });
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return (await response.json()) as DataReplies;
}

export const timeText = (at: number, environment: Environment): string =>
  formatTime(new Date(at).toJSON() ?? '', 'datetime', environment) ?? '';

/** The line under an answer that says when its figures are from. */
export function renderDataStatus(host: GenuiElement & { refresh(): void }, answer: Answer): unknown {
  adoptQueryStyles(host);
  const { at, failed } = answer.live?.requests.status ?? {};
  return html`<p class="data-status muted" part="data-status">
    ${at === undefined ? nothing : html`<span>${host.say(queryStrings.dataAsOf, { time: timeText(at, host.environment) })}</span>`}
    <span role="status">${failed ? host.say(queryStrings.dataUnreachable) : nothing}</span>
    ${host.environment.endpoint ? html`<button type="button" @click=${() => host.refresh()}>${host.say(queryStrings.dataRefresh)}</button>` : nothing}
  </p>`;
}
