import { defineConfig } from '@playwright/test';
import { launchOptions } from './tests/support/browser';

export default defineConfig({
  testDir: 'tests',
  globalSetup: './tests/support/command.ts',
  forbidOnly: true,
  workers: 1,
  reporter: 'list',
  // These only bound a hang. Speed is measured by `npm run measure`.
  timeout: 600_000,
  expect: { timeout: 180_000 },
  use: { launchOptions, actionTimeout: 180_000, viewport: { width: 1280, height: 800 } },
});
