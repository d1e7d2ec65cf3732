import { createRegistry, definePageAction } from 'genui-elements';
import { BlockOutlet } from 'genui-elements/react';
import { useMemo, useState } from 'react';
import { scriptedAnswer } from '../../scripted-answer';
import { rating, Shop } from './rating';

const registry = createRegistry({ blocks: [rating] });

export function App() {
  const [answer, setAnswer] = useState('');
  const [streaming, setStreaming] = useState(false);
  const [saved, setSaved] = useState('nothing');
  const [status, setStatus] = useState('');

  const actions = useMemo(
    () => ({
      save: definePageAction({
        description: 'Saves a product for later.',
        params: { type: 'object', properties: { sku: { type: 'string' } }, required: ['sku'] },
        run: ({ sku }) => setSaved(sku),
      }),
    }),
    [],
  );

  async function ask() {
    setAnswer('');
    setStreaming(true);
    for await (const piece of scriptedAnswer()) setAnswer((soFar) => soFar + piece);
    setStreaming(false);
  }

  return (
    <Shop value="Birch & Co">
      <p>
        <button onClick={ask} disabled={streaming}>
          Ask
        </button>{' '}
        Saved: {saved}
      </p>
      <BlockOutlet>
        <genui-stream
          value={answer}
          streaming={streaming}
          registry={registry}
          actions={actions}
          ongenui-commit={({ detail }) => setStatus(`Committed: ${detail.reason}`)}
        />
      </BlockOutlet>
      <p>{status}</p>
    </Shop>
  );
}
