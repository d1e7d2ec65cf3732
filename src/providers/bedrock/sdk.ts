import { createRequire } from 'node:module';
import { AnswerError } from '../../model/model.js';

export type Sdk = typeof import('@aws-sdk/client-bedrock-runtime');

const sdkName = '@aws-sdk/client-bedrock-runtime';
const lastForNode20 = '3.1199.0';

/** What to do, if the installed SDK asks for a newer Node than this one. */
export function versionAdvice(): string | undefined {
  try {
    const { version, engines } = createRequire(import.meta.url)(`${sdkName}/package.json`) as {
      version: string;
      engines: { node: string };
    };
    const needed = Number(/\d+/.exec(engines.node)![0]);
    if (needed <= parseInt(process.versions.node)) return undefined;
    return (
      `${sdkName} ${version} needs Node ${needed} or later, and this is Node ${process.versions.node}. ` +
      `Upgrade Node, or run "npm install --save-exact ${sdkName}@${lastForNode20}" and then "npm dedupe".`
    );
  } catch {
    // In a bundle there is no package.json to read.
    return undefined;
  }
}

/** Loaded on first use: a static import of an SDK that cannot run would fail before anything could say why. */
export async function loadSdk(): Promise<Sdk> {
  try {
    return await import('@aws-sdk/client-bedrock-runtime');
  } catch (cause) {
    const advice = versionAdvice();
    throw advice ? new AnswerError('unavailable', advice, { cause }) : cause;
  }
}
