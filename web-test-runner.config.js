import { esbuildPlugin } from '@web/dev-server-esbuild';
import { chromeLauncher, puppeteerCore } from '@web/test-runner-chrome';
import {
  emulateMediaPlugin,
  sendKeysPlugin,
  sendMousePlugin,
  setViewportPlugin,
} from '@web/test-runner-commands/plugins';
import { chromiumArgs, findChromium, findProgram } from './scripts/chromium.js';
import { webkitLauncher } from './scripts/webkit-launcher.js';

const launchers = {
  chromium: () => chromeLauncher({ launchOptions: { executablePath: findChromium(), args: chromiumArgs } }),
  firefox: () =>
    chromeLauncher({
      puppeteer: puppeteerCore,
      launchOptions: { browser: 'firefox', executablePath: findProgram('firefox-esr', 'firefox') },
    }),
  webkit: webkitLauncher,
};

export default {
  files: 'test/elements/**/*.test.ts',
  // This spelling binds loopback only; `localhost` and `127.0.0.1` bind every interface.
  hostname: '127.1',
  nodeResolve: { exportConditions: ['production'], browser: true },
  concurrency: 1,
  concurrentBrowsers: 1,
  browsers: (process.env.BROWSERS ?? 'chromium').split(',').map((name) => launchers[name]()),
  browserStartTimeout: 120_000,
  testsStartTimeout: 120_000,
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
