import { createLibrary, defineComponent, reactive, Renderer, useStateField } from '@openuidev/react-lang';
import { createRoot } from 'react-dom/client';
import * as z from 'zod/v4';
import { Card, Table } from './plain-components.jsx';

const define = (name, fields, component) =>
  defineComponent({ name, description: name, props: z.object(fields), component });

function Select({ props }) {
  const { value, setValue } = useStateField(props.name, props.value);
  return (
    <select value={value} onChange={({ target }) => setValue(target.value)}>
      {props.options.map((option) => (
        <option key={option}>{option}</option>
      ))}
    </select>
  );
}

const library = createLibrary({
  root: 'Stack',
  components: [
    define('Stack', { children: z.array(z.any()) }, ({ props, renderNode }) => (
      <div>{renderNode(props.children)}</div>
    )),
    define('Select', { name: z.string(), options: z.array(z.string()), value: reactive(z.string()) }, Select),
    define('Figure', { title: z.string(), value: z.any() }, ({ props }) => (
      <Card title={props.title} body={props.value} />
    )),
    // One page of rows, as ours shows.
    define('Table', { rows: z.array(z.any()) }, ({ props }) => (
      <Table headers={Object.keys(props.rows[0] ?? {})} rows={props.rows.slice(0, 20).map(Object.values)} />
    )),
  ],
});

window.show = (response, sales) =>
  createRoot(document.querySelector('main')).render(
    <Renderer
      response={response}
      library={library}
      toolProvider={{ sales: async () => ({ rows: sales }) }}
    />,
  );
