import { defineCatalog } from '@json-render/core';
import { defineRegistry, JSONUIProvider, Renderer, useUIStream } from '@json-render/react';
import { schema } from '@json-render/react/schema';
import { createRoot } from 'react-dom/client';

export function start(definitions, components) {
  const catalog = defineCatalog(schema, { actions: {}, components: definitions });
  const { registry } = defineRegistry(catalog, { components });

  function App() {
    const { spec, isStreaming, send } = useUIStream({ api: '/stream' });
    window.draw = () => send('Compare the plans');
    return (
      <JSONUIProvider registry={registry} initialState={spec?.state}>
        <Renderer spec={spec} registry={registry} loading={isStreaming} />
      </JSONUIProvider>
    );
  }
  createRoot(document.querySelector('main')).render(<App />);
}
