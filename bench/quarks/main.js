// Runs page.js in headless Chromium. bench/run describes the arguments and the output.
import { writeFileSync } from "node:fs";

import { Site } from "../../web/tests/support.js";

const [workload, picturePath] = process.argv.slice(2);
const site = await Site.open();
try {
  const page = await site.page("/bench/quarks/index.html");
  console.log(await page.evaluate((name) => globalThis.race(name), workload));
  if (picturePath !== "-") {
    writeFileSync(picturePath, await page.evaluate(() => globalThis.picture()), "base64");
  }
  site.check();
} finally {
  await site.close();
}
