import { Component, CUSTOM_ELEMENTS_SCHEMA, signal } from '@angular/core';
import { createRegistry, definePageAction } from 'genui-elements';
import { scriptedAnswer } from '../../scripted-answer';
import { ratingBlock } from './rating';

@Component({
  selector: 'app-root',
  schemas: [CUSTOM_ELEMENTS_SCHEMA],
  template: `
    <p><button (click)="stream.consume(ask())">Ask</button> Saved: {{ saved() }}</p>
    <genui-stream
      #stream
      [registry]="registry"
      [actions]="actions"
      (genui-commit)="status.set('Committed: ' + $event.detail.reason)"
    />
    <p>{{ status() }}</p>
  `,
})
export class App {
  protected readonly ask = scriptedAnswer;
  protected readonly saved = signal('nothing');
  protected readonly status = signal('');
  protected readonly registry = createRegistry({ blocks: [ratingBlock()] });
  protected readonly actions = {
    save: definePageAction({
      description: 'Saves a product for later.',
      params: { type: 'object', properties: { sku: { type: 'string' } }, required: ['sku'] },
      run: ({ sku }) => this.saved.set(sku),
    }),
  };
}
