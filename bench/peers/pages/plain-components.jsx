// The cheapest components that show the content: no styling of their own, and nothing renders twice.
import { memo } from 'react';

const sameCells = (before, after) =>
  before.cells.length === after.cells.length && before.cells.every((cell, at) => cell === after.cells[at]);

const Row = memo(
  ({ cells }) => (
    <tr>
      {cells.map((cell, at) => (
        <td key={at}>{cell}</td>
      ))}
    </tr>
  ),
  sameCells,
);

export const Table = ({ headers, rows }) => (
  <table>
    <thead>
      <tr>
        {headers?.map((header, at) => (
          <th key={at}>{header}</th>
        ))}
      </tr>
    </thead>
    <tbody>{rows?.map((cells, at) => cells && <Row key={at} cells={cells} />)}</tbody>
  </table>
);

export const Card = memo(({ title, body }) => (
  <article>
    <h3>{title}</h3>
    <p>{body}</p>
  </article>
));
