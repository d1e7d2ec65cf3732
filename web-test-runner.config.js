import { esbuildPlugin } from '@web/dev-server-esbuild';
import { chromeLauncher } from '@web/test-runner-chrome';
import {
  emulateMediaPlugin,
  sendKeysPlugin,
  sendMousePlugin,
  setViewportPlugin,
} from '@web/test-runner-commands/plugins';
import { chromiumArgs, findChromium } from './scripts/chromium.js';

export default {
  files: 'test/elements/**/*.test.ts',
  // This spelling binds loopback only; `localhost` and `127.0.0.1` bind every interface.
  hostname: '127.1',
  nodeResolve: { exportConditions: ['production'], browser: true },
  concurrency: 1,
  browsers: [chromeLauncher({ launchOptions: { executablePath: findChromium(), args: chromiumArgs } })],
  plugins: [
    esbuildPlugin({ ts: true, json: true, target: 'es2022', tsconfig: 'tsconfig.json' }),
    emulateMediaPlugin(),
    sendKeysPlugin(),
    sendMousePlugin(),
    setViewportPlugin(),
  ],
  mimeTypes: { '**/fixtures/*.json': 'js' },
  testFramework: { config: { timeout: 20_000 } },
  testsFinishTimeout: 300_000,
};
