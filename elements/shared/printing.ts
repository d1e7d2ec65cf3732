import type { ReactiveController } from 'lit';
import type { GenuiElement } from '../base/genui-element.js';

/** A table or a list prints this many rows, and says how many are left out. */
export const mostPrintedRows = 1000;

/** Draws its host again for the printer, and once more for the screen. */
export class Printing implements ReactiveController {
  active = false;

  constructor(private readonly host: GenuiElement) {
    host.addController(this);
  }

  hostConnected(): void {
    addEventListener('beforeprint', this);
    addEventListener('afterprint', this);
  }

  hostDisconnected(): void {
    removeEventListener('beforeprint', this);
    removeEventListener('afterprint', this);
  }

  /** The browser lays out its pages as soon as this returns. */
  handleEvent({ type }: Event): void {
    this.active = type === 'beforeprint';
    this.host.requestUpdate();
    this.host.renderNow();
  }
}
