import { useChat } from '@ai-sdk/react';
import type { UIMessage } from 'ai';
import { replyAction } from 'genui-elements';
import { toolPartProps } from 'genui-elements/adapters';
import { useMemo, useState } from 'react';

const stored = JSON.parse(sessionStorage.getItem('messages') ?? '[]') as UIMessage[];

export function App() {
  const { messages, sendMessage, status, stop } = useChat({
    messages: stored,
    onFinish: ({ messages }) => sessionStorage.setItem('messages', JSON.stringify(messages)),
  });
  const [draft, setDraft] = useState('Show me a desk');
  const actions = useMemo(() => ({ reply: replyAction((text) => sendMessage({ text })) }), [sendMessage]);
  const busy = status === 'submitted' || status === 'streaming';

  return (
    <>
      {messages.map((message) => (
        <article key={message.id}>
          {message.parts.map((part, index) => {
            if (part.type === 'text') return <p key={index}>{part.text}</p>;
            if (part.type !== 'tool-generateUI') return null;
            return (
              <genui-stream
                key={part.toolCallId}
                {...toolPartProps(part, busy && message === messages.at(-1))}
                endpoint="/api/genui"
                actions={actions}
              />
            );
          })}
        </article>
      ))}
      <form action={() => void (busy ? stop() : sendMessage({ text: draft }))}>
        <p>
          <input aria-label="Message" value={draft} onChange={({ target }) => setDraft(target.value)} />{' '}
          <button>{busy ? 'Stop' : 'Send'}</button>
        </p>
      </form>
    </>
  );
}
