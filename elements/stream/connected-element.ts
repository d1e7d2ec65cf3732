import type { PropertyDeclarations } from 'lit';
import type { Registry } from '../../registry/registry.js';
import type { DataInput } from '../../src/data/data-set.js';
import type { Connection, Environment } from '../base/context.js';
import { GenuiElement } from '../base/genui-element.js';

/** The settings that `<genui-stream>` and `<genui-chat>` share. A stream inherits them from its chat. */
export class ConnectedElement extends GenuiElement {
  static override properties: PropertyDeclarations = {
    registry: { attribute: false },
    data: { type: Object },
    actions: { attribute: false },
    endpoint: {},
    headers: { type: Object },
    credentials: {},
    report: { type: Boolean },
    timeout: { type: Number },
    layout: {},
  };

  /** The blocks that may be drawn. By default, the built-in ones. It applies from the next answer. */
  declare registry: Registry | undefined;
  /** Data sets that a block may name in `data_ref`. */
  declare data: Readonly<Record<string, DataInput>> | undefined;
  /** Actions that run on the page, by type. */
  declare actions: Environment['pageActions'];
  /** The URL of the server's handler. */
  declare endpoint: Connection['endpoint'];
  /** Headers for each request, or a function that gives them. */
  declare headers: Connection['headers'];
  /** The `credentials` option of each request. */
  declare credentials: Connection['credentials'];
  /** Sends metrics to `endpoint`. */
  declare report: boolean | undefined;
  /** Milliseconds of silence after which an answer commits. The default is 30,000; 0 waits for ever. */
  declare timeout: number | undefined;
  /** `fixed` holds every slot at its declared height until the commit. */
  declare layout: 'auto' | 'fixed' | undefined;

  protected override provided(): Partial<Environment> {
    const { registry, actions, endpoint, headers, credentials } = this;
    return { registry, pageActions: actions, endpoint, headers, credentials };
  }
}
