// The least that any Node server must do with this load: it shows what the machine itself costs.
import type { RequestListener } from 'node:http';
import { connect } from 'node:http2';

export function bareRelay(upstream: string): RequestListener {
  return (request, response) => {
    request.resume();
    const session = connect(upstream);
    session
      .request({ ':method': 'POST' })
      .end()
      .on('data', (chunk: Buffer) => {
        const stamps = chunk.toString('latin1').match(/@\d{13}\.\d\d/g);
        if (stamps) response.write(`${stamps.join('\n\n')}\n\n`);
      })
      .on('end', () => {
        response.end('"stop_reason":"tool_use"\n\n');
        session.close();
      });
  };
}
