import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fromRoot } from './cli.js';

/** Starts the Strands agent as a process. `seen(kind)` gives what it has logged under that key. */
export async function startStrands() {
  const child = spawn(process.execPath, ['--import', 'tsx', fromRoot('test/fixtures/strands-agent.js')], {
    env: { PATH: process.env.PATH, AWS_EC2_METADATA_DISABLED: 'true' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const log = [];
  const url = await new Promise((resolve, reject) => {
    child.on('exit', reject);
    createInterface(child.stdout).on('line', (line) => {
      if (line.startsWith('{')) resolve(log[log.push(JSON.parse(line)) - 1].url);
    });
  });
  return {
    url,
    log,
    seen: (kind) => log.flatMap((entry) => (kind in entry ? [entry[kind]] : [])),
    stop: () => child.kill(),
  };
}

/** What the chat sends once the reader has decided on each of an answer's requests for approval. */
export const decide = ({ events, ofType }, ...decisions) => ({
  origin: 'action',
  message_id: `approval:${events[0].id}`,
  approvals: Object.fromEntries(ofType('approval').map(({ id }, at) => [id, decisions[at]])),
});

export const statesIn = ({ ofType }) => ofType('approval').map(({ state }) => state);
