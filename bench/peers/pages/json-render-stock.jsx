// Built for its size only.
import { shadcnComponents } from '@json-render/shadcn';
import { shadcnComponentDefinitions } from '@json-render/shadcn/catalog';
import { start } from './json-render-app.jsx';

start(shadcnComponentDefinitions, shadcnComponents);
