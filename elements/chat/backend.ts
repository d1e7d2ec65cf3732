import { letKind } from '../../registry/names.js';
import { randomId } from '../../src/actions/keys.js';
import { offerActions } from '../../src/actions/offer.js';
import type { PageActions } from '../../src/actions/page-action.js';
import { toDataSet } from '../../src/data/data-set.js';
import { describeData } from '../../src/data/describe-data.js';
import { uploadHeader } from '../../src/model/files.js';
import { parseJson } from '../../src/parse/json.js';
import { request } from '../base/request.js';
import { pageRegistry } from '../blocks/catalog.js';
import { forgetVisitor, visitorId } from '../shared/visitor.js';
import type { ChatElement } from './chat-element.js';

const requestTimeout = 10_000;

/** What came of an operation. `status` is 0 if no response came, and `body` is absent unless it was JSON and OK. */
export interface Reply<Body> {
  status: number;
  body?: (Body & { user?: string }) | undefined;
}

export interface Features {
  /** The media types that may be attached. */
  attachments?: string[];
  feedback?: boolean;
}

/** True if asking again later may give another answer. */
export const isPassing = (status: number): boolean =>
  !status || status >= 500 || [401, 403, 408, 429].includes(status);

/** A chat's requests to its endpoint. */
export class Backend {
  /** Stands in for the browser's id where nothing may be stored. */
  #fleetingVisitor = randomId();

  constructor(private readonly host: ChatElement) {}

  /** What the handler offers the reader. Absent until it has said. */
  features: Features | undefined;

  post(body: object, init: RequestInit): Promise<Response> {
    const { environment, storageKey } = this.host;
    if (!environment.endpoint) {
      console.error('genui-elements: <genui-chat> needs an endpoint attribute.');
      return Promise.resolve(new Response(null, { status: 503 }));
    }
    const visitor = this.#visitor('message' in body);
    return request(
      environment.endpoint,
      environment,
      { ...body, visitor, key: storageKey || undefined },
      init,
    );
  }

  async upload(file: File, signal: AbortSignal): Promise<Response> {
    const { endpoint, headers: given, credentials } = this.host.environment;
    const headers = new Headers(typeof given === 'function' ? await given() : given);
    headers.set('content-type', 'application/octet-stream');
    headers.set(uploadHeader, `${new URLSearchParams({ name: file.name, visitor: this.#visitor(true)! })}`);
    return request(endpoint!, { headers, credentials }, undefined, { method: 'POST', body: file, signal });
  }

  #visitor(create: boolean): string | undefined {
    return this.host.storage === 'none' ? this.#fleetingVisitor : visitorId(create);
  }

  forgetVisitor(): void {
    this.#fleetingVisitor = randomId();
    if (this.host.storage !== 'none') forgetVisitor();
  }

  /** It never rejects. */
  async ask<Body = object>(op: string, fields: object = {}, init?: RequestInit): Promise<Reply<Body>> {
    try {
      const response = await this.post(
        { op, ...fields },
        { ...init, signal: AbortSignal.timeout(requestTimeout) },
      );
      const isJson = response.ok && response.headers.get('content-type')?.includes('json');
      if (!isJson) await response.body?.cancel();
      return {
        status: response.status,
        body: isJson ? (parseJson(await response.text()) as Reply<Body>['body']) : undefined,
      };
    } catch {
      return { status: 0 };
    }
  }

  /** What the page can draw, show and do, for a chat request. Its data sets are described, and their rows stay here. */
  async offer(actions: PageActions): Promise<object> {
    const { environment, data, context } = this.host;
    const { registry = pageRegistry, linkHosts, imageHosts } = environment;
    const sets = await Promise.all(
      Object.entries(data ?? {}).map(async ([name, rows]) => {
        const set = toDataSet(rows);
        if (!registry.find(letKind)) return [name, { headers: set.headers }];
        const { rowCount, ...described } = await describeData(set);
        return [name, { ...described, row_count: rowCount }];
      }),
    );
    return {
      kinds: registry.blocks.map(({ kind }) => kind),
      data: Object.fromEntries(sets) as object,
      actions: offerActions(actions),
      context: typeof context === 'function' ? await context() : context,
      link_hosts: linkHosts,
      image_hosts: imageHosts,
    };
  }
}
