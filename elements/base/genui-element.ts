import { ContextConsumer, ContextProvider } from '@lit/context';
import {
  LitElement,
  noChange,
  type CSSResultGroup,
  type PropertyDeclarations,
  type PropertyValues,
} from 'lit';
import type { Lazy } from '../../registry/lazy.js';
import type { UrlUse } from '../../registry/schema/schema.js';
import { allowedUrl, parseHosts } from '../../src/answer/urls.js';
import { translations } from '../languages/index.js';
import { baseStyles } from './base.styles.js';
import { environmentContext, type Environment } from './context.js';
import { FollowPage, localeOf } from './follow-page.js';
import { fillIn, type Phrase, type Strings } from './phrase.js';

const outermost: Environment = { locale: 'en', strings: {}, linkHosts: [], imageHosts: [] };
const hinted = new Set<string>();

/** Gives an element its language, strings and URL policy, inherited from around it unless set on it. */
export class GenuiElement extends LitElement {
  static override styles: CSSResultGroup = baseStyles;

  static override properties: PropertyDeclarations = {
    linkHosts: { attribute: 'link-hosts' },
    imageHosts: { attribute: 'image-hosts' },
    strings: { type: Object },
  };

  static override get observedAttributes(): string[] {
    return [...super.observedAttributes, 'lang'];
  }

  /** Hosts, beside the page's own origin, that links may lead to. */
  declare linkHosts: string | readonly string[] | undefined;
  /** Hosts, beside the page's own origin, that images may load from. */
  declare imageHosts: string | readonly string[] | undefined;
  /** Replacements for built-in strings, by key. */
  declare strings: Strings | undefined;

  /** @internal */
  environment: Environment = outermost;

  /** @internal Set while code that it needs is loading. The next block waits, as its height is not known yet. */
  pending: Promise<unknown> | undefined;

  readonly #asked = new Set<Lazy<unknown>>();
  readonly #inherited = new ContextConsumer(this, { context: environmentContext, subscribe: true });
  #provider?: ContextProvider<typeof environmentContext>;
  #page?: FollowPage;
  #sources: unknown[] = [];

  override attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    super.attributeChangedCallback(name, old, value);
    if (name === 'lang') this.requestUpdate();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // Children that are already there ask for it before the first update.
    if (this.provided()) this.#provide();
    this.requestUpdate();
  }

  /** @internal */
  protected get inherited(): Environment | undefined {
    return this.#inherited.value;
  }

  /** @internal What this element adds to the environment of those inside it. */
  protected provided(): Partial<Environment> | undefined {
    return undefined;
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    this.#settleEnvironment();
    // Asked for before any string needs it, so that it is in by the time an answer arrives.
    this.#translation();
  }

  #translation(): Partial<Strings> | undefined {
    const byLanguage: Partial<Record<string, Lazy<Partial<Strings>>>> = translations;
    const translation = byLanguage[this.environment.locale.split('-')[0]!];
    return translation && this.use(translation);
  }

  #settleEnvironment(): void {
    const { inherited, linkHosts, imageHosts, strings } = this;
    const provided = this.provided();
    if (inherited && !(provided ?? linkHosts ?? imageHosts ?? strings ?? this.#provider) && !this.lang) {
      this.environment = inherited;
      return;
    }
    if (!inherited && !this.#page) this.#page = new FollowPage(this);
    const locale = localeOf(this);
    const own = Object.entries(provided ?? {}).filter(([, value]) => value != null);
    // A new environment renders every block again, so it is made only when something in it has changed.
    const sources = [
      inherited,
      locale,
      `${linkHosts}`,
      `${imageHosts}`,
      JSON.stringify(strings),
      ...own.flat(),
    ];
    if (
      sources.length === this.#sources.length &&
      sources.every((source, at) => source === this.#sources[at])
    )
      return;
    this.#sources = sources;
    const base = inherited ?? outermost;
    this.environment = {
      ...base,
      ...Object.fromEntries(own),
      locale,
      strings: { ...base.strings, ...strings },
      linkHosts: linkHosts == null ? base.linkHosts : parseHosts(linkHosts),
      imageHosts: imageHosts == null ? base.imageHosts : parseHosts(imageHosts),
    };
    this.#provide().setValue(this.environment);
  }

  #provide(): ContextProvider<typeof environmentContext> {
    return (this.#provider ??= new ContextProvider(this, {
      context: environmentContext,
      initialValue: this.environment,
    }));
  }

  /** @internal A built-in string in the reader's language. */
  say({ key, en, zh }: Phrase, values: Record<string, string | number> = {}): string {
    const { strings, locale } = this.environment;
    return fillIn(
      strings[key] ?? this.#translation()?.[key] ?? (locale.startsWith('zh') ? zh : en),
      values,
      locale,
    );
  }

  /** @internal The absolute URL, if the page allows a link to it or an image from it. */
  allowed(use: UrlUse, address: string): string | undefined {
    // A <base> element may point at another origin, which is not the page's own.
    const resolved =
      URL.canParse(address, this.baseURI) && address.trim() ? new URL(address, this.baseURI).href : '';
    const { endpoint = '', links, [`${use}Hosts` as const]: hosts } = this.environment;
    // The endpoint has the whole conversation already, so its origin can learn nothing from a request.
    const url =
      allowedUrl(use, resolved, use === 'link' && links?.has(resolved) ? ['*'] : hosts, location.href) ??
      (URL.canParse(endpoint) ? allowedUrl(use, resolved, [], endpoint) : undefined);
    if (!url && resolved.startsWith('http') && !hinted.has(use)) {
      hinted.add(use);
      const { host } = new URL(resolved);
      const entry = host === location.host ? 'self' : host;
      console.info(
        `genui-elements: to allow the ${use} on ${host}, add "${entry}" to the ${use}-hosts attribute.`,
      );
    }
    return url;
  }

  /** @internal The value, if it is in. If not, it is loaded, and the element renders again. */
  use<Value>(lazy: Lazy<Value>): Value | undefined {
    if (lazy.value === undefined && !this.#asked.has(lazy)) {
      this.#asked.add(lazy);
      this.waitFor(lazy.load());
    }
    return lazy.value;
  }

  /** @internal For the result of `render`: the element stays as it is until the code that it uses is in. */
  whenLoaded(content: unknown): unknown {
    return this.pending ? noChange : content;
  }

  /** @internal Renders again once `loading` is done. */
  waitFor(loading: Promise<unknown>): void {
    const settled = Promise.all([this.pending, loading.catch(() => this.loadFailed())]).then(() => {
      if (this.pending === settled) this.pending = undefined;
      this.requestUpdate();
    });
    this.pending = settled;
  }

  /** @internal */
  protected loadFailed(): void {}

  protected override async getUpdateComplete(): Promise<boolean> {
    const complete = await super.getUpdateComplete();
    return this.pending ? this.pending.then(() => this.getUpdateComplete()) : complete;
  }

  /** @internal Renders now, so that a whole frame's changes are laid out together. */
  renderNow(): void {
    if (this.isConnected) this.performUpdate();
  }
}
