import { createLibrary, defineComponent, Renderer } from '@openuidev/react-lang';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';
import * as z from 'zod/v4';
import { Card, Table } from './plain-components.jsx';
import { readStream } from './read-stream.js';

const strings = z.array(z.string());
const define = (name, fields, component) =>
  defineComponent({ name, description: name, props: z.object(fields), component });

const library = createLibrary({
  root: 'Stack',
  components: [
    define('Stack', { children: z.array(z.any()) }, ({ props, renderNode }) => (
      <div>{renderNode(props.children)}</div>
    )),
    define('Text', { text: z.string() }, ({ props }) => <p>{props.text}</p>),
    define('Card', { title: z.string(), body: z.string() }, ({ props }) => <Card {...props} />),
    define('Table', { headers: strings, rows: z.array(strings) }, ({ props }) => <Table {...props} />),
  ],
});

function App() {
  const [response, setResponse] = useState(null);
  const [streaming, setStreaming] = useState(false);
  window.draw = async () => {
    let soFar = '';
    setStreaming(true);
    await readStream((text) => setResponse((soFar += text)));
    setStreaming(false);
  };
  return <Renderer response={response} library={library} isStreaming={streaming} />;
}
createRoot(document.querySelector('main')).render(<App />);
