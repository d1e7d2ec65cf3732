import { letKind } from '../../registry/names.js';
import { offerActions } from '../../src/actions/offer.js';
import type { ChatPage, StorageAreas } from '../../src/chat/page.js';
import { toDataSet } from '../../src/data/data-set.js';
import { describeData } from '../../src/data/describe-data.js';
import type { BodyOf } from '../../src/wire/operations.js';
import { request } from '../base/request.js';
import { pageRegistry } from '../blocks/catalog.js';
import { forgetVisitor, visitorId } from '../shared/visitor.js';
import type { ChatElement } from './chat-element.js';
import { fitPicture, thumbnailOf } from './composer/pictures.js';

function areaOf(name: 'sessionStorage' | 'localStorage'): Storage | undefined {
  try {
    return window[name];
  } catch {
    // The browser blocks storage here, as in a sandboxed frame.
    return undefined;
  }
}

/** What the page can draw, show and do. Its data sets are described, and their rows stay here. */
async function describe(chat: ChatElement): Promise<Partial<BodyOf<'chat'>>> {
  const { environment, data, context, transcript } = chat;
  const { registry = pageRegistry, linkHosts, imageHosts, locale } = environment;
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
    data: Object.fromEntries(sets),
    actions: offerActions(transcript!.streamSettings.actions),
    context: (typeof context === 'function' ? await context() : context) as Record<string, unknown>,
    link_hosts: linkHosts,
    image_hosts: imageHosts,
    locale,
    time_zone: new Intl.DateTimeFormat().resolvedOptions().timeZone,
  };
}

export const storageNameOf = ({ environment, storageKey }: ChatElement): string =>
  JSON.stringify([environment.endpoint ?? '', storageKey ?? '']);

/** The browser as a client sees it. The endpoint and the storage are those that `chat` has now. */
export function browserPage(chat: ChatElement, broadcast: ChatPage['broadcast']): ChatPage {
  const { endpoint } = chat.environment;
  const kind = chat.storage === 'local' ? 'local' : 'session';
  const storage: StorageAreas | undefined =
    chat.storage === 'none'
      ? undefined
      : { kind, session: areaOf('sessionStorage'), local: areaOf('localStorage') };
  return {
    name: storageNameOf(chat),
    storageKey: chat.storageKey,
    storage,
    visitor: storage && { id: visitorId, forget: forgetVisitor },
    async fetch(body, init) {
      if (endpoint) return request(endpoint, chat.environment, body, init);
      console.error('genui-elements: <genui-chat> needs an endpoint attribute.');
      return new Response(null, { status: 503 });
    },
    describe: async (turn) => ({ live: chat.transcript!.liveReports(turn), ...(await describe(chat)) }),
    flushInput: () => chat.transcript?.flushInput(),
    isHidden: () => document.hidden,
    broadcast,
    fitPicture,
    thumbnailOf,
  };
}
