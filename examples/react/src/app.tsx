import { createRegistry, definePageAction } from 'genui-elements';
import { useMemo, useState } from 'react';
import { scriptedAnswer } from '../../scripted-answer';
import { rating } from './rating';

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
    <>
      <p>
        <button onClick={ask} disabled={streaming}>
          Ask
        </button>{' '}
        Saved: {saved}
      </p>
      <genui-stream
        value={answer}
        streaming={streaming}
        registry={registry}
        actions={actions}
        ongenui-commit={({ detail }) => setStatus(`Committed: ${detail.reason}`)}
      />
      <p>{status}</p>
    </>
  );
}
