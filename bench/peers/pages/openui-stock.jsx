// Built for its size only.
import { Renderer } from '@openuidev/react-lang';
import { openuiLibrary } from '@openuidev/react-ui/genui-lib';
import { createRoot } from 'react-dom/client';

createRoot(document.querySelector('main')).render(
  <Renderer response={window.response} library={openuiLibrary} />,
);
