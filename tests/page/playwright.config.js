import { LAUNCH_OPTIONS } from "./browser.js";

export default {
  outputDir: "../../target/page-tests",
  forbidOnly: true,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  workers: 1,
  reporter: "list",
  use: { launchOptions: LAUNCH_OPTIONS, viewport: { width: 1280, height: 800 } },
};
