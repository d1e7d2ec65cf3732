import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isObject } from '../parse/json.js';
import type { HandlerOptions } from '../server/options.js';

/** The handler options that a JavaScript module exports by default, or that a JSON file holds. */
export async function loadConfig(path?: string): Promise<Partial<HandlerOptions>> {
  if (path === undefined) return {};
  const file = resolve(path);
  if (!existsSync(file)) throw new Error(`There is no config file at ${file}.`);
  let config: unknown;
  try {
    config = file.endsWith('.json')
      ? JSON.parse(new TextDecoder().decode(readFileSync(file)))
      : ((await import(pathToFileURL(file).href)) as { default?: unknown }).default;
  } catch (cause) {
    throw new Error(`${path} could not be loaded. ${String(cause)}`, { cause });
  }
  if (!isObject(config)) throw new Error(`${path} must give an object of options, as its default export.`);
  return config as Partial<HandlerOptions>;
}
