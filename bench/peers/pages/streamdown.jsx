import { code } from '@streamdown/code';
import { math } from '@streamdown/math';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';
import { Streamdown } from 'streamdown';
import { readStream } from './read-stream.js';
import 'katex/dist/katex.min.css';

const plugins = { code, math };

function App() {
  const [text, setText] = useState('');
  const [streaming, setStreaming] = useState(false);
  window.draw = async () => {
    let soFar = '';
    setStreaming(true);
    await readStream((piece) => setText((soFar += piece)));
    setStreaming(false);
  };
  return (
    <Streamdown plugins={plugins} isAnimating={streaming}>
      {text}
    </Streamdown>
  );
}
createRoot(document.querySelector('main')).render(<App />);
