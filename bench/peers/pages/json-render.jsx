import * as z from 'zod';
import { start } from './json-render-app.jsx';
import { Card, Table } from './plain-components.jsx';

const strings = z.array(z.string());

start(
  {
    Stack: { props: z.object({}), slots: ['default'] },
    Text: { props: z.object({ text: z.string() }) },
    Card: { props: z.object({ title: z.string(), body: z.string() }) },
    Table: { props: z.object({ headers: strings, rows: z.array(strings) }) },
  },
  {
    Stack: ({ children }) => <div>{children}</div>,
    Text: ({ props }) => <p>{props.text}</p>,
    Card: ({ props }) => <Card {...props} />,
    Table: ({ props }) => <Table {...props} />,
  },
);
